"""Where a piece of work came from: what tells one attempt from another, and whose it is."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

# A record from the `roster` stands for someone of whom the download holds nothing.
Source = Literal["folder", "canvas", "moodle", "blackboard", "nbgrader", "roster"]


class Origin(Struct, frozen=True, omit_defaults=True):
    system: Source
    # The id and the name that the download gives the upload. They may be a group's.
    uploader: str = ""
    label: str | None = None
    # The group whose work this is, or that the student belongs to.
    group: str | None = None
    # The download's path from the results folder.
    download: str = ""
    # A later assignment that the same upload to an LMS holds, and that it may have been meant for.
    came_with: str | None = None
    # Canvas's number for the uploaded file. It grows with each upload.
    attachment: int | None = None
    # What Moodle's worksheet says. The status is None where no worksheet was given.
    status: str | None = None
    is_draft: bool = False
    extended_to: datetime | None = None
    # The abbreviation after a time, where it may stand for several zones.
    zone: str | None = None

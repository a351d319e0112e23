"""What a download means beyond its names. An LMS's home overrides these rules."""

from collections.abc import Container, Mapping

from tdlab.records.submission import Submission
from tdlab.staff.download.uploaders import Uploader


class DownloadRules:
    """These suit a download whose names say it all."""

    def __init__(self, uploads: list[Uploader]) -> None:
        self.uploads = uploads
        self.test_students: set[str] = set()
        # Then no upload can be matched with a row of the roster.
        self.is_anonymous = False
        self.warnings: list[str] = []

    def student_id(self, written: str) -> str:
        """An id from the table of groups, as the download spells it."""
        return written

    def stated_groups(self) -> dict[str, str] | None:
        """Each student's group, where the LMS's own files say."""
        return None

    def owner(self, upload: Uploader, group_of: Mapping[str, str]) -> str:
        """Whose result an upload becomes, if it is no known group's."""
        return upload.id

    def look_for_groups(self, names: Mapping[str, str | None], placed: Container[str]) -> None:
        """`names` are the roster's, and `placed` are the uploads whose groups are known."""

    def add_to(self, submission: Submission) -> None:
        """Give a student's record what the download itself lacks."""

    def why_not_missing(self, student: str, group: str | None) -> str | None:
        """A sign that someone with no upload has handed in work."""
        return None

    def time_warnings(self) -> list[str]:
        """These matter only where there is a deadline."""
        return []

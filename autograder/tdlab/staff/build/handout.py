"""The files of a handout: each assignment's part, and what they share."""

from tdlab.records.course import Assignment, Course
from tdlab.records.decoding import to_text
from tdlab.records.files import files_under
from tdlab.staff.build.bank import files_of_bank, joined
from tdlab.staff.build.cache import WHOLE_COURSE, cached, entry_name
from tdlab.staff.build.kit import kit_files
from tdlab.staff.build.lesson import NOTATION_FILE, web_page
from tdlab.staff.build.part import Files as Files
from tdlab.staff.build.part import Part, PartBuilder, name_in
from tdlab.staff.build.rounds import Crew, Progress
from tdlab.staff.private_course import require_private_parts


def build_parts(
    course: Course,
    assignments: list[Assignment],
    jobs: int | None = None,
    on_progress: Progress | None = None,
) -> list[Part]:
    require_private_parts(course, assignments)
    builders = [PartBuilder(course, each) for each in assignments]
    Crew(jobs).run([each for builder in builders for each in builder.rounds], on_progress)
    return [builder.part() for builder in builders]


def handout_of(course: Course, parts: list[Part]) -> Files:
    files = {name: (course.root / name).read_bytes() for part in parts for name in part.copied}
    files |= files_of_bank(course, joined(course, [part.bank for part in parts])) | _notation(
        course
    )
    for part in parts:
        files |= part.made
    return dict(sorted((files | kit_files(course, [part.assignment for part in parts])).items()))


def left_out(course: Course, assignments: list[Assignment], files: Files) -> list[str]:
    """What lies in these assignments' folders and is not in the handout."""
    paths = (path for each in assignments for path in files_under(course.public_folder(each.id)))
    return [name for path in paths if (name := name_in(course, path)) not in files]


def _notation(course: Course) -> Files:
    path = course.root / "assignments" / NOTATION_FILE
    if not path.is_file():
        return {}
    markdown = path.read_bytes()
    entry = entry_name(WHOLE_COURSE, "notation", markdown)
    page = cached(entry, lambda: web_page("Notation", to_text(markdown)))
    return {name_in(course, path): markdown, name_in(course, path.with_suffix(".html")): page}

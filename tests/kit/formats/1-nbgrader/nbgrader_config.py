c = get_config()

# `nbgrader autograde` marks tdlab's cells with the hidden checks of this course.
# With sandbox=False, which macOS and Windows need, student code can do whatever you can.
from tdlab.export.nbgrader.autograde import configure

configure(c, course='../course', sandbox=True)

# Makes Panda3D write capture.jsonl. Save this as probe.py, then, with Panda3D installed:
#
#   python3 probe.py
#   bearing verify capture.jsonl --expect panda3d

from panda3d.core import LMatrix4, NodePath, PandaSystem, PerspectiveLens, Point2, Point3, Quat, TransformState, Vec3

NAME = "Panda3D"
VERSION = PandaSystem.get_version_string()
UP = list(Vec3.up())
ANGLES_IN_DEGREES = True
FOV_IN_DEGREES = True


def flat(matrix: LMatrix4) -> Numbers:
    return [matrix.get_cell(i, j) for i in range(4) for j in range(4)]


def facing(position: Numbers, target: Numbers, up: Numbers) -> NodePath:
    camera = NodePath("camera")
    camera.set_pos(*position)
    camera.look_at(Point3(*target), Vec3(*up))
    return camera


def axes() -> dict[str, Numbers] | None:
    return {"right": list(Vec3.right()), "up": list(Vec3.up()), "forward": list(Vec3.forward())}


def compose(position: Numbers, rotation: Numbers, scale: Numbers) -> Numbers | None:
    return flat(TransformState.make_pos_quat_scale(Point3(*position), Quat(*rotation), Vec3(*scale)).get_mat())


def to_local(matrix: Numbers, point: Numbers) -> Numbers | None:
    inverse = LMatrix4(*matrix)
    inverse.invert_in_place()
    return list(inverse.xform_point(Point3(*point)))


def from_angles(angles: Numbers) -> Numbers | None:
    rotation = Quat()
    rotation.set_hpr(Vec3(*angles))
    return list(rotation)


def to_angles(rotation: Numbers) -> Numbers | None:
    return list(Quat(*rotation).get_hpr())


def perspective(fov: float, aspect: float, near: float, far: float) -> Numbers | None:
    lens = PerspectiveLens()
    lens.set_aspect_ratio(aspect)
    lens.set_min_fov(fov)  # the vertical one, since the picture is wider than it is high
    lens.set_near_far(near, far)
    return flat(lens.get_projection_mat())


def look(position: Numbers, target: Numbers, up: Numbers) -> Numbers | None:
    return flat(facing(position, target, up).get_mat())


def screen_x(position: Numbers, target: Numbers, up: Numbers, point: Numbers) -> float | None:
    drawn = Point2()
    PerspectiveLens().project(facing(position, target, up).get_relative_point(NodePath(), Point3(*point)), drawn)
    return float(drawn.x)

"""The camera, the sun, and what is drawn over each forager."""

import math
from typing import Any

from direct.showbase.ShowBase import ShowBase
from level import OPAQUE, Level
from mesh import Mesh, colour
from panda3d.core import (
    AntialiasAttrib,
    BitMask32,
    DirectionalLight,
    LColor,
    LPoint2,
    LPoint3,
    NodePath,
    Shader,
    TextNode,
    TransparencyAttrib,
)

from wits.panda import Body

SUNLIGHT = BitMask32.bit(1)  # what is hidden from this casts no shadow
SPEECH_SECONDS = 2
TEXT_SIZE, LABEL_HEIGHT = 0.056, 0.15


SUN = """#version 120
uniform struct { vec4 position; sampler2DShadow shadowMap; mat4 shadowViewMatrix; }
    p3d_LightSource[1];
varying vec4 paint, in_shadow_map;
varying float facing, upward;
"""
VERTEX = """
attribute vec4 p3d_Color;
void main() {
    vec3 normal = normalize(gl_NormalMatrix * gl_Normal);
    vec4 seen = gl_ModelViewMatrix * gl_Vertex;
    gl_Position = gl_ProjectionMatrix * seen;
    in_shadow_map = p3d_LightSource[0].shadowViewMatrix * (seen + vec4(normal * 0.07, 0.0));
    facing = max(dot(normal, normalize(p3d_LightSource[0].position.xyz)), 0.0);
    upward = gl_Normal.z * 0.5 + 0.5;
    paint = p3d_Color;
}
"""
FRAGMENT = """
void main() {
    float lit = 0.0;
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++) {
            vec4 at = in_shadow_map + vec4(x, y, -0.5, 0.0) / 2048.0;
            lit += shadow2DProj(p3d_LightSource[0].shadowMap, at).r / 9.0;
        }
    vec3 sky = mix(vec3(0.45, 0.44, 0.44), vec3(0.56, 0.62, 0.74), upward);
    gl_FragColor = vec4(paint.rgb * (sky + vec3(0.72, 0.60, 0.40) * facing * lit), paint.a);
}
"""


def light_the_scene(base: ShowBase, middle: LPoint3) -> None:
    light = DirectionalLight("sun")
    light.set_shadow_caster(True, 2048, 2048)
    light.set_camera_mask(SUNLIGHT)
    light.get_lens().set_film_size(90, 60)
    light.get_lens().set_near_far(-60, 60)
    sun = base.render.attach_new_node(light)
    sun.set_pos_hpr(middle, (-55, -42, 0))
    base.render.set_light(sun)
    base.render.set_shader(Shader.make(Shader.SL_GLSL, SUN + VERTEX, SUN + FRAGMENT))
    base.render.set_antialias(AntialiasAttrib.M_multisample)
    base.set_background_color(colour(0x3E6338))
    base.disable_mouse()
    base.camLens.set_fov(40)
    base.camLens.set_aspect_ratio(base.getAspectRatio())
    base.cam.set_pos(middle + LPoint3(0, -66, 52))
    base.cam.look_at(middle)


class Badge:
    """A forager's name, its goal or words, and the cone of its sight."""

    def __init__(self, base: ShowBase, level: Level, body: Body, coat: int) -> None:
        self.intention = ""
        self._base, self._level, self._body, self._coat = base, level, body, coat
        self._words, self._silent_at = "", 0.0
        self._cone: NodePath[Any] = NodePath("cone")
        self.label = base.aspect2d.attach_new_node("label")
        self._name = self._line(body.name, 0xFFFFFF, coat, 0.07)
        self._doing = self._line("", 0x222222, 0xFFFFFF, 0)

    def say(self, words: str, now: float) -> None:
        self._words, self._silent_at = f'"{words}"', now + SPEECH_SECONDS

    def draw(self, now: float) -> None:
        self._doing.set_text(self._words if now < self._silent_at else self.intention)
        on_film = LPoint2()
        overhead = self._base.cam.get_relative_point(self._body.node, (0, 0, 3.6))
        self._base.camLens.project(overhead, on_film)
        self.label.set_pos(self._base.render2d, on_film.x, 0, on_film.y)
        self._draw_cone()

    def remove(self) -> None:
        self.label.remove_node()
        self._cone.remove_node()

    def width(self) -> float:
        return max(self._name.get_width(), self._doing.get_width()) * TEXT_SIZE

    def _line(self, text: str, ink: int, card: int, height: float) -> TextNode:
        line = TextNode("line")
        line.set_text(text)
        line.set_align(TextNode.A_center)
        line.set_text_color(colour(ink))
        line.set_card_color(colour(card, 0.9 if height else 1, 0.92))
        line.set_card_as_margin(0.3, 0.3, 0.1, 0.08)
        path = self.label.attach_new_node(line)
        path.set_scale(TEXT_SIZE)
        path.set_z(height)
        return line

    def _draw_cone(self) -> None:
        body = self._body
        x, y, _ = body.node.get_pos()
        rim = []
        for ray in range(61):
            angle = math.radians(body.node.get_h() + 90 + body.angle * (ray / 60 - 0.5))
            right, back, far = math.cos(angle), math.sin(angle), 0.0
            while far < body.sight:
                if self._level.cells.get((round(x + right * far), round(y + back * far))) in OPAQUE:
                    break
                far += 0.2
            rim.append((x + right * far, y + back * far, 0.03))
        self._cone.remove_node()
        tint = colour(self._coat, 0.6, 0) + LColor(0.5, 0.5, 0.45, 0.42)
        self._cone = Mesh().face([(x, y, 0.03), *rim], tint).attach(self._base.render)
        self._cone.set_transparency(TransparencyAttrib.M_alpha)
        self._cone.set_depth_write(False)
        self._cone.set_shader_off(1)
        self._cone.set_light_off(1)
        self._cone.hide(SUNLIGHT)


def keep_apart(badges: list[Badge]) -> None:
    """Lifts each label until it covers none below it."""
    placed: list[Badge] = []
    for badge in sorted(badges, key=lambda badge: badge.label.get_z()):
        for other in placed:
            apart = badge.label.get_pos() - other.label.get_pos()
            if abs(apart.x) < (badge.width() + other.width()) / 2 + 0.03 and apart.z < LABEL_HEIGHT:
                badge.label.set_z(other.label.get_z() + LABEL_HEIGHT)
        placed.append(badge)

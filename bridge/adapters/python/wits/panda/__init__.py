"""Gives NPCs bodies in a Panda3D scene, with the senses and skills of the b2b ontology."""

from .bodies import Body, Thing
from .probe import STOPS_SIGHT, STOPS_SOUND, STOPS_WALK
from .skills import teach_skills
from .world import World

__all__ = ["STOPS_SIGHT", "STOPS_SOUND", "STOPS_WALK", "Body", "Thing", "World", "teach_skills"]

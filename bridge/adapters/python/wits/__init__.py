"""Connects a game to Wits, which runs the minds of its characters."""

from .actions import Action, Failure, Steps
from .client import Client
from .launcher import LaunchError
from .minds import Approval, Focus, Reply

__all__ = ["Action", "Approval", "Client", "Failure", "Focus", "LaunchError", "Reply", "Steps"]

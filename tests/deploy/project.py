"""A deployment that docker-compose runs for the length of a test."""

import json
import unittest
import uuid
from pathlib import Path
from typing import Any

import images
from images import output_of

from servers import wait_until

DEADLINE_SECONDS = 240


class Project:
    """One compose file, under a name of its own."""

    def __init__(self, test: unittest.TestCase, folder: Path, **variables: str) -> None:
        self.name = f"wits-test-{uuid.uuid4().hex[:8]}"
        self.file = folder / "docker-compose.yml"
        self.variables = {"WITS_IMAGE_PREFIX": images.PREFIX} | variables
        test.addCleanup(self.compose, "down", "--volumes", "--timeout=0")

    def compose(self, *arguments: str) -> str:
        command = ("docker-compose", "-p", self.name, "-f", str(self.file), *arguments)
        return output_of(*command, **self.variables, COMPOSE_HTTP_TIMEOUT=str(DEADLINE_SECONDS))

    def up(self, *services: str) -> None:
        self.compose("up", "--detach", "--no-build", *services)
        names = output_of("docker", "ps", "-aq", f"-flabel=com.docker.compose.project={self.name}")
        self.containers = {
            one["Config"]["Labels"]["com.docker.compose.service"]: one["Id"]
            for one in json.loads(output_of("docker", "inspect", *names.split()))
        }

    def inspect(self, service: str) -> Any:
        return json.loads(output_of("docker", "inspect", self.containers[service]))[0]

    def log(self, service: str) -> str:
        return output_of("sh", "-c", 'docker logs "$0" 2>&1', self.containers[service])

    def logs(self) -> str:
        return "\n".join(f"== {service}\n{self.log(service)}" for service in self.containers)

    def expect(self, service: str, piece: str, times: int = 1) -> None:
        try:
            wait_until(lambda: self.log(service).count(piece) >= times, piece, DEADLINE_SECONDS, 1)
        except TimeoutError as error:
            raise AssertionError(f"{error}:\n{self.logs()}") from None

    def expect_health(self, *services: str) -> None:
        def are_healthy() -> bool:
            return all(self.inspect(s)["State"]["Health"]["Status"] == "healthy" for s in services)

        wait_until(are_healthy, f"the health of {services}", DEADLINE_SECONDS, 1)

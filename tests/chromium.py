"""Debian's Chromium, without a window."""

import shutil
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

from waiting import eventually

FLAGS = [
    "--headless",
    "--no-sandbox",  # it refuses to run as root otherwise
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--window-size=1440,900",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def installed(program: str) -> str:
    path = shutil.which(program)
    assert path, f"{program} is not installed; ./dev test installs it"
    return path


class Browser:
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = installed("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        for flag in FLAGS:
            options.add_argument(flag)
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def find(self, selector: str) -> WebElement:
        return eventually(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def click(self, selector: str) -> None:
        def attempt() -> bool:
            try:
                self.find(selector).click()
            except StaleElementReferenceException:
                return False
            return True

        eventually(attempt, f"a click on {selector}")

    def text(self, selector: str) -> str:
        return str(self.run("return document.querySelector(arguments[0]).textContent", selector))

    def expect(self, selector: str, *pieces: str) -> None:
        try:
            eventually(lambda: all(piece in self.text(selector) for piece in pieces), selector)
        except AssertionError:
            raise AssertionError(f"{pieces} are not all in {self.text(selector)!r}") from None

    def slide(self, selector: str, value: float) -> None:
        self.run(
            """arguments[0].value = arguments[1];
            for (const type of ["input", "change"])
              arguments[0].dispatchEvent(new Event(type, { bubbles: true }));""",
            self.find(selector),
            value,
        )

    def errors(self) -> list[str]:
        """What the console has complained of since the last call."""
        entries = self.driver.get_log("browser")  # type: ignore[no-untyped-call]
        return [entry["message"] for entry in entries]

"""A phone in a keeper's hand, through WebDriver.

After Back, WebKit's driver finds no elements. So the page is read by script, and a tap is the
pointer at a place, which lands on whatever is on top there.

A script that meets a page as it is left gets no answer: Firefox says None, and WebKit raises an
error or, now and then, stays silent for good. So whatever is read is asked for until it comes.
"""

import math
import time

from selenium.common import JavascriptException, NoSuchFrameException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from urllib3.exceptions import ReadTimeoutError

from tests.browser.phone import NOTHING_WAITS
from tests.support.chromium import HOST

PATIENCE_SECONDS = 40
ANSWER_SECONDS = 10
DOUBLE_TAP_SECONDS = 0.6
PLACE_OF = """(selector, name) => {
  if (document.readyState !== "complete") return null;
  const found = [...document.querySelectorAll(selector)].find((part) =>
    !part.disabled && part.checkVisibility({visibilityProperty: true})
    && (!name || (part.ariaLabel ?? part.innerText).trim() === name));
  if (!found) return null;
  window.used = true;
  const centre = () => {
    const box = found.getBoundingClientRect();
    return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  };
  if (!found.contains(document.elementFromPoint(...centre()))) {
    found.scrollIntoView({block: "center"});
  }
  return centre();
}"""
TEXTS = "(selector) => [...document.querySelectorAll(selector)].map((part) => part.innerText)"
TAPPED = """() => [...document.querySelectorAll(".players :checked:not(.blank, [value='0'])")]
  .map((input) => input.ariaLabel)"""


class Phone:
    def __init__(self, driver, port):
        self.driver, self.port = driver, port
        self._last_tap = ((0, 0), 0)

    def open(self, path, host=HOST):
        self.driver.get(f"http://{host}:{self.port}{path}")

    def keep(self, game, host=HOST):
        self.open(game.links[1], host)
        self.open(game.url + "?here", host)

    def run(self, function, *arguments):
        """Runs a script once. None, if its page went away before it answered."""
        connection = self.driver.command_executor.client_config
        usual, connection.timeout = connection.timeout, ANSWER_SECONDS
        try:
            return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)
        except (NoSuchFrameException, ReadTimeoutError):
            return None
        finally:
            connection.timeout = usual

    def until(self, function, *arguments, holds=bool):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                if (found := self.run(function, *arguments)) is not None and holds(found):
                    return found
            except JavascriptException as between_pages:
                found = between_pages.msg
            assert time.monotonic() < deadline, f"waited in vain for {arguments}: {found}"
            time.sleep(0.05)

    def read(self, function):
        return self.until(function, holds=lambda _: True)

    def sees(self, selector, text):
        self.until(TEXTS, selector, holds=lambda texts: any(text in found for found in texts))

    def shows(self, selector, *texts):
        """Exactly these, in the page's order."""
        self.until(TEXTS, selector, holds=lambda found: found == list(texts))

    def has_tapped(self, *labels):
        self.until(TAPPED, holds=lambda found: found == list(labels))

    def has_sent_all(self):
        self.until(NOTHING_WAITS)

    def place_of(self, selector, name=None):
        return self.until(PLACE_OF, selector, name)

    def tap_at(self, place):
        # Two taps on one spot are two decisions, however quick the machine.
        last_place, at = self._last_tap
        if math.dist(place, last_place) < 20:
            time.sleep(max(0, at + DOUBLE_TAP_SECONDS - time.monotonic()))
        finger = ActionBuilder(self.driver, duration=0)
        finger.pointer_action.move_to_location(*place).click()
        finger.perform()
        self._last_tap = (place, time.monotonic())

    def touch(self, selector):
        self.tap_at(self.place_of(selector))

    def tap(self, *names):
        for name in names:
            self.tap_at(self.place_of("a, button, input, summary", name))

    def type(self, selector, text):
        self.touch(selector)
        self.until("(selector) => document.activeElement.matches(selector)", selector)
        keys = ActionBuilder(self.driver)
        keys.key_action.send_keys(text)
        keys.perform()

    def menu(self, name):
        self.touch("#menu summary")
        self.tap_at(self.place_of("#menu a", name))

    def back(self):
        self.run("() => history.back()")

    def back_to_a_fresh_page(self):
        """WebKit first shows the page as it was left, which bears the mark of a tap or a Back."""
        self.run("() => { window.used = true; history.back(); }")
        self.until("() => !window.used && document.readyState === 'complete'")

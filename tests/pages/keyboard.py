"""A player with no pointer."""

from playwright.sync_api import expect

MOST_TABS = 60
FOCUSED = "(node) => node.matches(':focus-visible') && getComputedStyle(node).outlineStyle !== 'none'"


def tab_to(page, selector):
    target = page.locator(selector).first
    expect(target).to_be_visible()
    expect(target).to_be_enabled()
    for _ in range(MOST_TABS):
        if target.evaluate(FOCUSED):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never brings a visible focus to {selector}")


def enter(page, selector, text=""):
    tab_to(page, selector)
    page.keyboard.type(text)
    page.keyboard.press("Enter")

"""The page that `grade` writes for a student."""

import shutil

from chromium import load
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def test_the_counterexample_can_be_stepped_through(cli, driver):
    flags = ["--winner", "smallest", "-n", 4, "-o", "out"]
    report = cli.report("grade", "lcr", *flags, verdict="violated")
    page = (cli.folder / report["submissions"][0]["page"]).rename(cli.folder / "alone.html")
    shutil.rmtree(cli.folder / "out")
    load(driver, page)
    assert driver.find_element(By.CLASS_NAME, "verdict").text.startswith("Failed.")
    driver.switch_to.frame(driver.find_element(By.TAG_NAME, "iframe"))
    try:
        WebDriverWait(driver, 30).until(lambda _: driver.find_element(By.ID, "name").text == "lcr")
        step = driver.find_element(By.CSS_SELECTOR, "input[type=number]")
        last = int(step.get_property("value"))
        driver.find_element(By.ID, "back").click()
        WebDriverWait(driver, 30).until(lambda _: int(step.get_property("value")) == last - 1)
    finally:
        driver.switch_to.default_content()
    assert driver.get_log("browser") == []

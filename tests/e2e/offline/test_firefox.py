import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait


@pytest.mark.parametrize("single", [True, False])
def test_a_roll_in_firefox_survives_a_reload(firefox, single_file, site_dir, serve, single):
    def find(selector):
        return WebDriverWait(firefox, 90, 0.1).until(
            lambda _: firefox.find_element(By.CSS_SELECTOR, selector)
        )

    firefox.set_window_size(1280, 900)
    firefox.get(single_file.as_uri() if single else serve(site_dir).url)
    find("html[data-engine=ready] [data-game=yagura]").click()
    find(".tt-sample").click()
    find("[aria-label='Options for Balance']").click()
    find("dialog [data-take='15']").click()
    assert find(".tt-log .tt-total").text == "22"
    firefox.refresh()
    assert find("html[data-engine=ready] .tt-log .tt-total").text == "22"

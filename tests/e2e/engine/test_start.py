"""The engine starts wherever a host puts it."""

PING = "ask('ping')"
OK = {"ok": None}


def test_a_call_made_while_starting_waits_and_progress_is_reported(page, serve, probe):
    page.goto(serve(probe, "/some/prefix/").url + "site.html")
    assert page.evaluate(PING) == OK
    changes = page.evaluate("changes")
    progress = [change["progress"] for change in changes]
    assert progress == sorted(progress)
    assert any(0 < fraction < 1 for fraction in progress)
    assert changes[-1] == {"state": "ready", "progress": 1}


def test_the_module_starts_on_plain_http_with_its_files_on_another_origin(page, serve, probe):
    world, files = serve(probe), serve(probe, "/cdn/")
    page.goto(f"http://world.test:{world.port}/blank.html")
    page.evaluate(
        "url => import(url).then(() => {})", f"http://cdn.test:{files.port}/cdn/module.js"
    )
    assert page.evaluate("isSecureContext") is False
    assert page.evaluate(PING) == OK
    assert not [path for path in world.requests if "engine" in path]


def test_the_single_file_starts_from_disk_with_no_request(page, probe):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.context.set_offline(True)
    url = (probe / "single.html").as_uri()
    page.goto(url)
    assert page.evaluate(PING) == OK
    assert [each for each in requests if not each.startswith(("data:", "blob:"))] == [url]


def test_each_packaging_starts_in_firefox(firefox, serve, probe):
    hosted = serve(probe).url
    for url in (f"{hosted}module.html", f"{hosted}site.html", (probe / "single.html").as_uri()):
        firefox.get(url)
        assert firefox.execute_script(f"return {PING}") == OK

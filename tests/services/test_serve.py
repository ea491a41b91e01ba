import os
import signal
import socket

import pytest

from tests.services.processes import living_processes, wait_until


def test_the_first_run_needs_nothing_and_says_where_everything_is(install):
    site = install.serve()
    site.wait_for_worker()

    assert site.url.startswith("http://127.0.0.1:")
    assert f"Database: SQLite, in {install.home}" in site.process.output
    assert f"Broker:   embedded, in {install.home}" in site.process.output
    assert site.health() == {"database": "ok", "worker": "ok"}
    page = site.visitor().get(site.set_up_path)
    assert page.status == 200
    assert "script-src 'self';" in page.headers["Content-Security-Policy"] + ";"
    assert "DEBUG" not in site.visitor().get("/no-such-page").text
    assert site.visitor(Host="elsewhere.example").get(site.set_up_path).status == 400
    assert [path.name for path in install.home.parent.iterdir()] == [install.home.name]


def test_the_set_up_link_is_not_printed_once_there_is_an_admin(new_probe):
    install = new_probe()
    assert install.web().set_up().get("/").status == 200

    assert "one-time link" not in install.web().process.output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_signal_stops_the_web_server_and_its_workers_quietly(new_probe, how):
    site = new_probe().serve(workers=2)
    site.wait_for_worker()
    wait_until(lambda: len(site.worker_ids()) == 2)
    children = {
        pid for pid, (parent, _) in living_processes().items() if parent == site.process.pid
    }

    assert site.process.stop(how) == 0
    assert not children & living_processes().keys()
    assert site.process.output.endswith("Press Ctrl-C to stop.\n")


def test_workers_do_not_outlive_a_killed_server_and_its_port_is_free_at_once(new_probe):
    install = new_probe()
    site = install.serve()
    site.wait_for_worker()
    (worker,) = site.worker_ids()

    site.process.kill()

    assert install.web(port=site.port).health()["database"] == "ok"
    wait_until(lambda: worker not in living_processes())


def test_a_worker_that_dies_is_replaced(new_probe):
    install = new_probe()
    site = install.serve()
    site.wait_for_worker()
    (first,) = site.worker_ids()

    os.kill(first, signal.SIGKILL)
    (second,) = wait_until(lambda: site.worker_ids() - {first})
    install.python("from tests.services.probe import tasks; tasks.record.delay('knife')")

    done = install.home / "done-knife"
    assert wait_until(lambda: done.exists() and done.read_text()) == str(second)


def test_a_port_in_use_is_named_before_anything_is_changed(install):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        message = install.refusal("serve", "--port", port)

    assert f"Port {port} is in use" in message
    assert "--port" in message
    assert not (install.home / "throwdown.sqlite3").exists()


def test_web_processes_that_start_together_migrate_once(new_probe):
    install = new_probe("postgresql", migrated=False)
    worker = install.start("worker")
    worker.wait_for("Waiting for `throwdown web`")

    webs = [install.start("web", "--port", 0) for _ in range(2)]

    assert len({web.wait_for(r"one-time link:\s+http://[^/]+(\S+)")[1] for web in webs}) == 1
    worker.wait_for("The worker is running")


def test_the_server_outlasts_a_restart_of_postgresql(new_probe, postgresql):
    site = new_probe("postgresql").web()
    assert site.health()["database"] == "ok"

    postgresql.process.stop(signal.SIGINT)
    during = site.visitor().get("/healthz").status
    postgresql.start()

    assert during == 503
    assert {site.visitor().get(site.set_up_path).status for _ in range(20)} == {200}


def test_behind_a_proxy_cookies_are_secure_and_plain_http_is_sent_to_https(new_probe):
    site = new_probe(THROWDOWN_URL="https://dice.example.com").web()
    visitor = site.visitor(Host="dice.example.com", X_Forwarded_For="192.0.2.7")

    page = visitor.get(site.set_up_path, X_Forwarded_Proto="https")
    plain = visitor.get(site.set_up_path, X_Forwarded_Proto="http")

    assert page.status == 200
    assert visitor.cookies["csrftoken"]["secure"]
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert plain.headers["Location"] == f"https://dice.example.com{site.set_up_path}"
    assert plain.headers["Location"] in site.process.output
    assert site.health()["database"] == "ok"


def test_behind_a_proxy_a_sign_in_attempt_is_put_down_to_the_visitor(new_probe):
    install = new_probe(THROWDOWN_URL="https://dice.example.com")
    # The proxy adds the last address. Whatever comes before it is the visitor's own claim.
    visitor = install.web().visitor(
        Host="dice.example.com",
        Origin="https://dice.example.com",
        X_Forwarded_For="192.0.2.1, 192.0.2.7",
    )

    visitor.post("/sign-in/", {"username": "gm", "password": "wrong"})

    assert install.python("print(AccessAttempt.objects.get().ip_address)") == "192.0.2.7"


def test_manage_py_test_runs_pytest(install):
    listing = install.run("test", "--collect-only", "-q", "tests/services/test_serve.py")

    assert "test_manage_py_test_runs_pytest" in listing

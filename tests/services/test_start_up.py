import pytest

from tests.services.processes import free_port


def test_check_deploy_is_clean_once_the_public_url_is_https(new_install):
    install = new_install(THROWDOWN_URL="https://dice.example.com")

    assert "no issues (0 silenced)" in install.run("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.parametrize("command", ["serve", "worker", "migrate"])
def test_a_bad_setting_is_one_line(new_install, command):
    (line,) = new_install(REDIS_URL="localhost:6379").refusal(command).splitlines()

    assert "REDIS_URL" in line
    assert "redis://localhost:6379/0" in line


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["worker"], ["backup", "file"]])
def test_an_unreachable_database_is_one_line_without_the_password(new_install, command):
    install = new_install(DATABASE_URL=f"postgresql://gm:hunter2@127.0.0.1:{free_port()}/game")

    (line,) = install.refusal(*command).splitlines()

    assert "Check DATABASE_URL" in line
    assert "hunter2" not in line


def test_a_damaged_database_file_is_named_and_left_alone(install):
    install.home.mkdir()
    file = install.home / "throwdown.sqlite3"
    file.write_text("not a database" * 100)

    assert str(file) in install.refusal("serve", "--port", 0)
    assert file.read_text() == "not a database" * 100

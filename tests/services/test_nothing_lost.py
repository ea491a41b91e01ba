"""Real play and real simulations, while processes die, backups are made and people collide."""

import pytest

from tests.services.fights import Fight
from tests.services.lab import Lab
from tests.services.processes import wait_until

FIGHTS = 200_000

on_both_databases = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


@on_both_databases
def test_people_acting_at_once_lose_no_update_and_share_no_token(new_probe, database):
    install = new_probe(database)
    fight = Fight(install, install.web())
    other_process = install.web()
    for thrower in fight.throwers[::2]:
        thrower.move_to(other_process)
    with fight.raging():
        fight.goes_on(20)
    for thrower in fight.throwers:
        thrower.unanswered = "the-same-tap"
    with fight.raging():
        wait_until(lambda: all("the-same-tap" in each.acknowledged for each in fight.throwers))
    fight.check_nothing_is_lost_or_doubled()


@on_both_databases
def test_a_killed_web_process_loses_nothing_and_a_retry_rolls_once(new_probe, database):
    install = new_probe(database)
    site = install.web()
    fight = Fight(install, site)
    for _ in range(2):
        with fight.raging(until_cut_off=True):
            fight.goes_on()
            site.process.kill()
        assert set(fight.audit()) >= fight.acknowledged
        site = install.web()
        for thrower in fight.throwers:
            thrower.move_to(site)
            thrower.throw()
            # As if that answer had been lost on the way.
            thrower.throw(thrower.acknowledged[-1])
    fight.check_nothing_is_lost_or_doubled()


def test_a_server_plays_and_simulates_through_the_loss_of_every_process(new_probe, redis):
    install = new_probe("postgresql", REDIS_URL=redis.url)
    site, workers = install.web(), [install.worker(), install.worker()]
    lab, fight = Lab(install, site), Fight(install, site)
    with fight.raging():
        fight.goes_on()
    undisturbed = lab.finished(lab.fight(FIGHTS))

    run = lab.fight(FIGHTS)
    wait_until(lambda: lab.done(run) != 0)
    redis.process.hang()
    workers[0].kill()
    with fight.raging():
        fight.goes_on()
        redis.process.kill()
        fight.goes_on()
    site.process.kill()

    redis.start()
    install.web(port=site.port)
    with fight.raging():
        fight.goes_on()
    assert lab.finished(run) == undisturbed
    fight.check_nothing_is_lost_or_doubled()


@pytest.mark.parametrize(("source", "other"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_a_backup_made_mid_fight_plays_and_undoes_on_the_other_database(
    new_probe, tmp_path, source, other
):
    install = new_probe(source)
    fight = Fight(install, install.web())
    with fight.raging():
        fight.goes_on()
        before_the_backup = fight.acknowledged
        install.run("backup", tmp_path / "backup")
        fight.goes_on()

    restored = new_probe(
        other, migrated=False, SECRET_KEY=install.python("print(settings.SECRET_KEY)")
    )
    restored.run("restore", tmp_path / "backup")
    kept = set(fight.audit(restored))
    assert before_the_backup <= kept <= fight.acknowledged

    thrower = fight.throwers[0]
    thrower.move_to(restored.web())
    thrower.throw("after-the-move")
    assert set(fight.audit(restored)) == kept | {"after-the-move"}
    undone = restored.call("tests.services.ledger.undo_every_action", fight.table["campaign"])
    assert undone == fight.at_first

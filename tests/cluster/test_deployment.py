"""The files that deploy the server, as far as they can be checked without a Docker engine."""

import asyncio
import json
import os
import re
import subprocess
import sys
from ipaddress import ip_address, ip_network

import pytest

from spider_race.cli.serve import serve
from tests.support.needs import ROOT, need
from tests.support.server.caddy import caddy_before
from tests.support.server.racing import (
    DEAL,
    all_of,
    answers,
    assert_won_move_for_move,
    metric,
    play_on,
    start_race,
)
from tests.support.waiting import eventually

SETTINGS = {option.envvar for option in serve.params}
DOCKERFILE = (ROOT / "Dockerfile").read_text("utf-8").replace("\\\n", "")


def compose(*flags, part="services", **env):
    command = [need("docker-compose"), "--env-file", os.devnull, *flags, "config", "--format=json"]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)[part]


def started(**env):
    """Return the services of which a plain ``docker compose up`` makes a container."""
    services = compose(**env).items()
    return {name: it for name, it in services if it.get("deploy", {}).get("replicas", 1)}


def test_compose_gives_one_server_on_a_volume_with_nothing_set():
    [server] = started().values()
    [volume] = server["volumes"]
    assert volume["type"] == "volume"
    assert f"SPIDER_RACE_DATABASE={volume['target']}/" in DOCKERFILE
    assert [(port["published"], port["target"]) for port in server["ports"]] == [("8080", 8080)]
    assert "host_ip" not in server["ports"][0]
    assert not server["environment"]["SPIDER_RACE_TRUSTED_PROXY"]


def test_with_a_site_the_server_is_behind_caddy_and_believes_it():
    caddy, server = started(SITE="race.test").values()
    assert caddy["environment"] == {"SITE": "race.test", "NODES": "server:8080"}
    assert [port["published"] for port in caddy["ports"]] == ["80", "443"]
    assert [port["host_ip"] for port in server["ports"]] == ["127.0.0.1"]
    assert caddy["networks"] == server["networks"]
    trusted = server["environment"]["SPIDER_RACE_TRUSTED_PROXY"].split()
    for container in ("172.18.0.3", "192.168.16.3", "fd5e:1c2a:7b00::3"):
        assert any(ip_address(container) in ip_network(network) for network in trusted)


@pytest.mark.parametrize("password", ["", "p@ss/word"])
def test_the_cluster_has_only_the_operators_password_and_only_caddy_in_front(password):
    env = {"POSTGRES_PASSWORD": password} if password else {}
    services = compose("--profile", "cluster", **env)
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == password
    nodes = [
        node.removesuffix(":8080") for node in services["caddy"]["environment"]["NODES"].split()
    ]
    assert len(nodes) == 2
    for node in nodes:
        settings = services[node]["environment"]
        assert settings.pop("PGPASSWORD") == password
        assert set(settings) <= SETTINGS
    assert not any("ports" in services[name] for name in (*nodes, "postgres"))


def test_whatever_publishes_a_port_hears_ipv6_clients_by_their_own_address():
    services = compose("--profile", "cluster")
    networks = compose("--profile", "cluster", part="networks")
    for name in ("server", "https", "caddy"):
        assert any(networks[network].get("enable_ipv6") for network in services[name]["networks"])
    assert services["server"]["environment"]["SPIDER_RACE_HOST"] == "::"
    assert not compose(part="networks", IPV6="false")["access"].get("enable_ipv6")


def test_the_image_sets_only_settings_that_exist():
    assert set(re.findall(r"SPIDER_RACE_\w+", DOCKERFILE)) < SETTINGS


@pytest.mark.parametrize(
    ("given", "origin"), [("none", None), ("https://race.test/", "https://race.test")]
)
async def test_invite_links_need_not_use_a_containers_own_address(start_server, given, origin):
    server = await start_server(env={"SPIDER_RACE_INVITE_ORIGIN": given})
    told = (await server.get("/api/server")).json()
    assert (told["loopback"], told["invite_origin"]) == (False, origin)


async def test_the_images_health_check_follows_the_database(start_nodes, postgres):
    [node] = await start_nodes(1)
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .* CMD (.*)", DOCKERFILE)[1])

    async def check():
        env = {"SPIDER_RACE_PORT": str(node.port)}
        return await (
            await asyncio.create_subprocess_exec(sys.executable, *arguments, env=env)
        ).wait()

    assert await check() == 0
    with postgres.stopped():
        assert await check() == 1


@pytest.mark.parametrize("site", ["race.test", "race.test/"])
def test_compose_starts_caddy_without_a_sites_last_slash(site, tmp_path):
    (tmp_path / "caddy").write_text('#!/bin/sh\necho "$SITE"')
    (tmp_path / "caddy").chmod(0o700)
    command = re.search(r"command: (.*caddy run.*)", (ROOT / "docker-compose.yml").read_text())[1]
    env = {"SITE": site, "PATH": f"{tmp_path}:{os.defpath}"}
    assert (
        subprocess.check_output(json.loads(command.replace("$$", "$")), env=env) == b"race.test\n"
    )


async def test_caddy_itself_says_that_a_site_may_have_no_last_slash(server, tmp_path):
    async with caddy_before([server], tmp_path, path="/") as front:
        answer = await front.get("/")
    assert (answer.status, b"slash" in answer.body) == (500, True)


@pytest.fixture
async def caddy(start_nodes, tmp_path):
    """The cluster profile as plain processes: the same Caddyfile, kept to loopback."""
    nodes = await start_nodes(2, "--trusted-proxy", "127.0.0.1")
    async with caddy_before(nodes, tmp_path) as front:
        yield front


async def test_a_race_through_caddy_outlasts_its_node(caddy, enter, connect):
    room = await caddy.create_room(**DEAL)
    red, blue = await enter(caddy, room, "Red", key=room.host_key), await enter(caddy, room, "Blue")
    page = await connect(caddy, origin=caddy.url)
    assert (await page.join(room.code))["type"] == "welcome"
    await start_race(red, red, blue)
    await play_on(red, blue, up_to=30)

    # Caddy passes over a node while its health check is slow, so a share may take more sockets.
    async def owner_once_both_nodes_serve():
        await enter(caddy, room)
        relayed = await all_of(*(metric(node, "relayed_sockets") for node in caddy.nodes))
        return any(relayed) and caddy.nodes[relayed.index(0)]

    await (await eventually(owner_once_both_nodes_serve)).kill()
    await play_on(red, blue)
    await assert_won_move_for_move(caddy, room, red, blue)
    assert await answers(caddy, "/metrics", 404)


async def test_behind_caddy_players_are_told_that_the_database_is_down(caddy, postgres, connect):
    room = await caddy.create_room()
    with postgres.stopped():
        for node in caddy.nodes:
            passed_over = f'"status_code":503,"host":"127.0.0.1:{node.port}"'
            await eventually(lambda line=passed_over: line in caddy.log)
        assert await answers(caddy, f"/r/{room.code}")
        for answer in (await caddy.get("/healthz"), await caddy.post("/api/rooms", {})):
            assert (answer.status, answer.json()["code"]) == (503, "unavailable")
        assert (await (await connect(caddy)).join(room.code, "Red"))["code"] == "unavailable"
    await eventually(lambda: answers(caddy, f"/api/rooms/{room.code}"))


async def test_the_health_check_logs_its_cause_once(start_nodes, postgres):
    [node] = await start_nodes(1)
    with postgres.stopped():
        for _ in range(10):
            assert await answers(node, "/healthz", 503)
    await eventually(lambda: answers(node, "/healthz"))
    entries = [json.loads(line) for line in node.log.splitlines() if line.startswith("{")]
    causes = [entry["cause"] for entry in entries if entry["event"] == "unhealthy"]
    assert causes
    assert len(set(causes)) == len(causes)
    assert node.log.count("healthy again") == 1

import pytest

from spider_protocol.client.address import Address, is_loopback


@pytest.mark.parametrize(
    ("url", "key", "token"),
    [
        (" https://race.example:8443/r/ACDEFG ", None, None),
        ("https://race.example:8443/r/ACDEFG/watch?x=1#caster=K", "K", None),
        ("https://race.example:8443/r/ACDEFG#host=K", "K", None),
        ("https://race.example:8443/r/ACDEFG/#token=T", None, "T"),
    ],
)
def test_any_link_to_a_room_gives_its_socket_and_its_secret(url, key, token):
    address = Address.parse(url)
    assert address.socket_url("player") == "wss://race.example:8443/ws?room=ACDEFG&role=player"
    assert (address.room, address.key, address.token) == ("ACDEFG", key, token)


@pytest.mark.parametrize("url", ["ACDEFG", "http://race.example/", "file:///r/ACDEFG", "/r/ACDEFG"])
def test_what_is_not_a_rooms_url_is_refused(url):
    with pytest.raises(ValueError, match="URL"):
        Address.parse(url)


def test_an_address_does_not_print_its_secrets():
    assert "SECRET" not in repr(Address.parse("http://x/r/ACDEFG#host=SECRET&token=SECRET"))


def test_loopback_is_known_by_name_or_by_number():
    assert all(is_loopback(f"http://{host}:1") for host in ["localhost", "127.0.0.2", "[::1]"])
    assert not any(is_loopback(f"http://{host}") for host in ["localhost.example", "192.0.2.1"])

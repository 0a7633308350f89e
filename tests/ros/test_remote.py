from contextlib import closing

import pytest
import rclpy

from yeti_core.errors import YetiError
from yeti_ros.remote import Remote


@pytest.fixture
def remote(domain):
    with closing(Remote(simulated=True)) as remote:
        yield remote


def test_a_claimed_domain_is_refused_until_it_is_given_up(remote):
    with remote.claim_domain(), pytest.raises(YetiError, match="already holds"):
        remote.claim_domain()
    remote.claim_domain().close()


def test_a_base_driver_that_was_started_by_hand_holds_its_domain(remote):
    stranger = rclpy.create_node("base_driver", context=remote.node.context)
    with pytest.raises(YetiError, match="already holds"):
        remote.claim_domain()
    stranger.destroy_node()


def test_a_kill_that_nobody_confirms_is_an_error(remote):
    with pytest.raises(YetiError, match="NOT confirmed: no supervisor answers"):
        remote.kill()

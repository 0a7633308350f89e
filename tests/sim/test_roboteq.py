from yeti_core.sim.roboteq import RoboteqEmulator


def test_it_echoes_until_told_not_to_and_rejects_what_it_does_not_know():
    controller = RoboteqEmulator()
    assert controller.receive(b"^echof 1\r", 0) == b"^echof 1\r+\r"
    assert controller.receive(b"~RWD_!M 2000 0_?X\r", 0) == b"RWD=1000\r-\r-\r"


def test_queries_do_not_feed_the_watchdog_but_resume_the_motors_after_it():
    controller = RoboteqEmulator()
    controller.receive(b"^RWD 200_!M 500 250\r", 0)
    controller.receive(b"?C\r", 0.15)
    assert (controller.output(0.19), controller.output(0.21)) == ((0.5, 0.25), (0, 0))
    controller.receive(b"?C\r", 5)
    assert controller.output(5) == (0.5, 0.25)

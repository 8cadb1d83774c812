import signal
from threading import Timer, get_ident

from device.app.companion import Companion
from device.app.loop import Loop
from device.saves.store import Store


def test_the_loop_stops_although_the_signal_is_handled_after_its_wait_was_due_to_end():
    loop = Loop(Companion(Store(None), camera=False))

    def stop_slowly(*_):
        until = loop.clock() + 0.05
        while loop.clock() < until:
            pass
        loop.stop()

    rescued = []
    rescue = Timer(20, loop.post, [rescued.append])
    loop.post(lambda _: Timer(0.01, signal.pthread_kill, [get_ident(), signal.SIGUSR1]).start())
    before = signal.signal(signal.SIGUSR1, stop_slowly)
    rescue.start()
    loop.run()
    rescue.cancel()
    signal.signal(signal.SIGUSR1, before)
    assert not rescued

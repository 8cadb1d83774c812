import socket

import pytest
from flask import Flask

from device.web.server import Server


def test_the_server_closes_although_an_answer_has_just_woken_its_thread(monkeypatch):
    app = Flask(__name__)
    app.config["ROOM"] = lambda *_: 0
    server = Server(app, "127.0.0.1", 0)
    trigger = server._server.trigger

    def woken_twice(wake=trigger._physical_pull):
        wake()
        server._thread.join()
        wake()

    monkeypatch.setattr(trigger, "_physical_pull", woken_twice)
    server.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))

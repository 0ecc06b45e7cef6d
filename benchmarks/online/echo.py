"""A bare WebSocket echo, on the server's own stack and settings or on `websockets` alone."""

import asyncio
import gc
import sys

from benchmarks.online.wire import HOST


async def application(scope: dict, receive, send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": message["text"]})


def on_our_stack() -> None:
    import uvicorn

    from lastmatch.web import server

    listener = server.listen(HOST, 0)
    print(server.address(listener), flush=True)
    config = uvicorn.Config(application, lifespan="off", log_level="warning", **server.STACK)
    gc.freeze()
    uvicorn.Server(config).run([listener])


async def on_websockets() -> None:
    from websockets.asyncio.server import serve

    async def echo(socket) -> None:
        async for message in socket:
            await socket.send(message)

    async with serve(echo, HOST, 0, compression=None) as server:
        print(f"http://{HOST}:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    try:
        asyncio.run(on_websockets()) if sys.argv[1:] == ["websockets"] else on_our_stack()
    except KeyboardInterrupt:
        sys.exit()

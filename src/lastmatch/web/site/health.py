"""What a load balancer or a monitor asks."""

from __future__ import annotations

from fastapi import APIRouter, Request

from lastmatch.web.arena.identity import arena_of

router = APIRouter()


@router.get("/healthz")
async def health(request: Request) -> dict[str, str]:
    """200 if the server is up and can write to its database, and 503 if it cannot."""
    await arena_of(request).beat()
    return {"status": "ok"}

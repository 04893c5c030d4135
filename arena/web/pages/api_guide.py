"""The API's reference, drawn on the server from its OpenAPI document."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Response
from markupsafe import Markup

from arena.web.context import Context
from arena.web.render.markdown import render_article

router = APIRouter()


@router.get("/api")
def api_page(context: Context) -> Response:
    document = context.request.app.openapi()
    return context.page(
        "api.html",
        paths=document["paths"],
        schemas=document["components"]["schemas"],
        type_of=_type_of,
        prose=lambda source: render_article(source, "", lambda page: None).html,
    )


def _type_of(schema: Mapping[str, Any]) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return Markup(" or ").join(map(_type_of, schema["anyOf"]))
    if "enum" in schema:
        return Markup(" or ").join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return Markup("array of {}").format(_type_of(schema["items"]))
    return Markup("{}").format(schema.get("format") or schema.get("type", "any"))

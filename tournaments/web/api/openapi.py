"""Adds to the OpenAPI document the parameters that all writing routes take without declaring."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from tournaments.web.api.questions import Answers

_FIELDS = Answers.model_json_schema()["properties"]
_PARAMETERS = [
    {
        "in": "query",
        "name": "confirm",
        "required": False,
        "description": _FIELDS["confirm"]["description"],
        "schema": _FIELDS["confirm"],
    },
    {
        "in": "header",
        "name": "Idempotency-Key",
        "required": False,
        "description": "Any unique text. A repeat within a day gets the first answer.",
        "schema": {"type": "string"},
    },
]


class DocumentedAPI(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Leave out the module's name, so that moving a route does not rename it in clients."""
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        for methods in schema["paths"].values():
            for method, route in methods.items():
                if method != "get":
                    route["parameters"] += _PARAMETERS
                    content = route.get("requestBody", {}).get("content", {})
                    if ref := content.get("application/json", {}).get("schema", {}).get("$ref"):
                        body = schema["components"]["schemas"][ref.rpartition("/")[2]]
                        body["properties"]["answers"] = _FIELDS["answers"]
        return schema


def gives(*content_types: str) -> dict[str, Any]:
    """Return the `openapi_extra` of a route that answers with a file."""
    return {"responses": {200: {"content": {each: {} for each in content_types}}}}

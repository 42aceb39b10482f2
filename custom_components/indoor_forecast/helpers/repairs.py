"""Repair issues, each of which exists for as long as its cause does."""

from collections.abc import Collection, Mapping

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN


@callback
def async_set_issue(
    hass: HomeAssistant, kind: str, zone_key: str, is_active: bool, **placeholders: str
) -> None:
    """Create or delete a zone's issue. `kind` is its translation key."""
    issue_id = f"{kind}_{zone_key}"
    if not is_active:
        ir.async_delete_issue(hass, DOMAIN, issue_id)
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue_id,
        is_fixable=False,
        severity=ir.IssueSeverity.WARNING,
        translation_key=kind,
        translation_placeholders=placeholders,
    )


@callback
def async_get_placeholders(hass: HomeAssistant, kind: str, zone_key: str) -> Mapping[str, str]:
    """Return the placeholders of a zone's issue; empty if there is no such issue."""
    issue = ir.async_get(hass).async_get_issue(DOMAIN, f"{kind}_{zone_key}")
    return (issue and issue.translation_placeholders) or {}


@callback
def async_clear_issues(hass: HomeAssistant, kept_zone_keys: Collection[str] = ()) -> None:
    """Delete the issues of all zones but those in `kept_zone_keys`."""
    kept_suffixes = tuple(f"_{key}" for key in kept_zone_keys)
    for domain, issue_id in list(ir.async_get(hass).issues):
        if domain == DOMAIN and not issue_id.endswith(kept_suffixes):
            ir.async_delete_issue(hass, DOMAIN, issue_id)

"""Exceptions whose message is `exceptions.<key>` in the translations."""

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from ..const import DOMAIN


def create_validation_error(key: str, **placeholders: object) -> ServiceValidationError:
    """Create an error that the caller can correct."""
    return _create_translated(ServiceValidationError, key, placeholders)


def create_error(key: str, **placeholders: object) -> HomeAssistantError:
    """Create an error that valid input did not prevent, such as a full disk."""
    return _create_translated(HomeAssistantError, key, placeholders)


def _create_translated[E: HomeAssistantError](
    error_type: type[E], key: str, placeholders: dict[str, object]
) -> E:
    return error_type(
        translation_domain=DOMAIN,
        translation_key=key,
        translation_placeholders={name: str(value) for name, value in placeholders.items()},
    )

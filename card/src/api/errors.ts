import type { Locale } from "../i18n/locale.ts";
import { DOMAIN, type Hass } from "./hass.ts";

/** The websocket client rejects with this code: bare, or in the `error` field of a result. */
const ERR_CONNECTION_LOST = 3;

interface CommandError {
  message?: string;
  translation_key?: string;
  translation_placeholders?: object;
  error?: { code?: number };
}

export const isConnectionError = (error: unknown) =>
  error === ERR_CONNECTION_LOST || (error as CommandError)?.error?.code === ERR_CONNECTION_LOST;

/** Return the message of a rejected command, in the user's language if it has a translation. */
export async function localizeError(hass: Hass, locale: Locale, error: unknown): Promise<string> {
  if (isConnectionError(error)) return locale.translate("offline");
  const { message, translation_key, translation_placeholders } = error as CommandError;
  const localize =
    translation_key && (await hass.loadBackendTranslation("exceptions", DOMAIN).catch(() => null));
  const key = `component.${DOMAIN}.exceptions.${translation_key}.message`;
  const translation = localize && localize(key, translation_placeholders);
  return translation || message || locale.translate("request_failed");
}

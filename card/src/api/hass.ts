// The parts of Home Assistant's frontend API that the card uses.

export const DOMAIN = "indoor_forecast";

export interface Connection {
  subscribeMessage<T>(
    callback: (event: T) => void,
    message: object,
    options: { resubscribe: boolean },
  ): Promise<() => Promise<void>>;
  addEventListener(event: string, listener: () => void): void;
  removeEventListener(event: string, listener: () => void): void;
}

export interface EntityState {
  entity_id: string;
  state: string;
  attributes: Record<string, unknown>;
}

interface RegistryEntity {
  entity_id: string;
  platform?: string;
  device_id?: string;
  translation_key?: string;
}

interface RegistryDevice {
  id: string;
  name: string;
  name_by_user: string | null;
  identifiers: string[][];
}

export interface Hass {
  connection: Connection;
  connected: boolean;
  locale: { language: string; number_format: string; time_format: string; time_zone: string };
  config: { time_zone: string; state: string };
  user?: { is_admin: boolean };
  states: Record<string, EntityState | undefined>;
  entities: Record<string, RegistryEntity>;
  devices: Record<string, RegistryDevice>;
  callWS<T>(message: object): Promise<T>;
  /** Shows a toast if the action fails. */
  callService(domain: string, action: string, data: object): Promise<unknown>;
  loadBackendTranslation(
    category: string,
    integration: string,
  ): Promise<(key: string, values?: object) => string>;
}

/** Return the integration's entities that have this translation key. */
export const findEntities = (hass: Hass, translationKey: string) =>
  Object.values(hass.entities).filter(
    (entity) => entity.platform === DOMAIN && entity.translation_key === translationKey,
  );

/** Return the device that stands for the whole home. */
export const findHomeDevice = (hass: Hass) =>
  Object.values(hass.devices).find(({ identifiers }) =>
    identifiers.some(([domain, key]) => domain === DOMAIN && key === "home"),
  );

/** Return the ID of the home's own entity with this translation key; empty if there is none. */
export function findHomeEntityId(hass: Hass, translationKey: string): string {
  const device = findHomeDevice(hass);
  const entities = device ? findEntities(hass, translationKey) : [];
  return entities.find((entity) => entity.device_id === device!.id)?.entity_id ?? "";
}

import type { ReactiveController, ReactiveControllerHost } from "lit";
import { isConnectionError } from "./errors.ts";
import { DOMAIN, type Connection } from "./hass.ts";
import type { RoomSummary } from "./types.ts";

type Update =
  | { rooms: RoomSummary[] | null }
  | { changed: RoomSummary }
  | { reading: { key: string; temperature: number } };

const RETRY_DELAY_MS = 3000;

/** Keeps one room, or the summaries of all rooms, up to date while its host is in the DOM. */
export class RoomSubscription implements ReactiveController {
  /** Undefined until the first response, and null while the integration is not loaded. */
  rooms?: RoomSummary[] | null;
  /** Rises with every update other than a temperature reading. */
  revision = 0;
  private connection?: Connection;
  private entityId?: string;
  private isHostConnected = false;
  private unsubscribe?: () => void;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  /** Subscribe to the room that has `entityId`, or to all rooms. */
  setTarget(connection: Connection, entityId?: string): void {
    if (connection === this.connection && entityId === this.entityId) return;
    this.connection = connection;
    this.entityId = entityId;
    this.rooms = undefined;
    this.resubscribe();
  }

  hostConnected(): void {
    this.isHostConnected = true;
    this.resubscribe();
  }

  hostDisconnected(): void {
    this.isHostConnected = false;
    this.resubscribe();
  }

  // The connection's own resubscription tries once, which after a restart can be before the
  // integration has loaded.
  private resubscribe(): void {
    this.unsubscribe?.();
    this.unsubscribe = undefined;
    const { connection } = this;
    if (!connection || !this.isHostConnected) return;
    let isActive = true;
    let isSameSocket = true;
    let retryTimer = 0;
    const handleDisconnect = () => (isSameSocket = false);
    const retry = () => this.resubscribe();
    const subscription = connection
      .subscribeMessage<Update>(
        (update) => isActive && this.applyUpdate(update),
        { type: `${DOMAIN}/subscribe`, entity_id: this.entityId, readings: true },
        { resubscribe: false },
      )
      .catch((error: unknown) => {
        if (!isActive) return;
        if (!isConnectionError(error)) this.applyUpdate({ rooms: null });
        retryTimer = setTimeout(retry, RETRY_DELAY_MS);
      });
    connection.addEventListener("disconnected", handleDisconnect);
    connection.addEventListener("ready", retry);
    this.unsubscribe = () => {
      isActive = false;
      clearTimeout(retryTimer);
      connection.removeEventListener("disconnected", handleDisconnect);
      // Deferred, because this may run inside the connection's loop over these listeners.
      queueMicrotask(() => connection.removeEventListener("ready", retry));
      // On a new socket, the old message ID may belong to another subscription.
      if (isSameSocket) subscription.then((unsubscribe) => unsubscribe?.()).catch(() => {});
    };
  }

  private applyUpdate(update: Update): void {
    if (!("reading" in update)) this.revision++;
    if ("rooms" in update) {
      this.rooms = update.rooms;
    } else if ("changed" in update) {
      this.replaceRoom(update.changed.key, () => update.changed);
    } else if ("reading" in update) {
      const { key, temperature } = update.reading;
      this.replaceRoom(key, (room) => ({ ...room, now: room.now && { ...room.now, temperature } }));
    }
    this.host.requestUpdate();
  }

  private replaceRoom(key: string, replace: (room: RoomSummary) => RoomSummary): void {
    this.rooms &&= this.rooms.map((room) => (room.key === key ? replace(room) : room));
  }
}

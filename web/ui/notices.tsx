/** Things to tell the user that belong to no one panel. They stay until dismissed or withdrawn. */
import { signal } from "@preact/signals";
import { say } from "../messages";
import { t } from "../messages/shell";
import type { Message } from "../runtime/contract";

const notice = signal<Message[]>([]);

export function notify(...messages: Message[]) {
  notice.value = messages;
}

/** For a message that is no longer true. */
export function withdraw(message: Message) {
  notice.value = notice.peek().filter(({ en }) => en !== message.en);
}

export function Notices() {
  return (
    <div class="notices" role="alert">
      {notice.value.length > 0 && (
        <div class="alert" data-testid="notice">
          <p>{notice.value.map(say).join(" ")}</p>
          <button type="button" onClick={() => notify()}>
            {t("dismiss")}
          </button>
        </div>
      )}
    </div>
  );
}

/** An error or a note, in place. */
export function Alert({ message, note }: { message?: Message | null; note?: boolean }) {
  if (!message) return null;
  return (
    <p class={note ? "alert note" : "alert"} role={note ? "status" : "alert"}>
      {say(message)}
    </p>
  );
}

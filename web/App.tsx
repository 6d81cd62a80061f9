import { useSignalEffect } from "@preact/signals";
import { address, linkTo, openLink, setLink, VIEWS, view } from "./link";
import { language, say } from "./messages";
import { t } from "./messages/shell";
import { downloaded } from "./runtime/files";
import { activity } from "./runtime/jobs";
import { python } from "./runtime/python";
import { checked } from "./settings";
import { Notices } from "./ui/notices";
import { loaded, ViewOf } from "./views";

export function App() {
  useSignalEffect(() => {
    document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
    document.title = `${t(`view.${view.value}`)} · Logit Lab`;
  });
  const starting = !checked.value || !loaded.value[view.value];
  const state =
    python.state.value === "error" ? "error" : starting ? "loading" : (activity.value ?? "ready");

  return (
    <div class="app" data-testid="app" data-state={state}>
      <Header />
      <main>
        <Failure />
        <ViewOf name={view.value} />
      </main>
      <Notices />
      <footer>
        <span>{t("private")}</span>
        <a href="./licences.txt">{t("licences")}</a>
      </footer>
    </div>
  );
}

function Header() {
  const other = language.value === "zh" ? "en" : "zh";
  return (
    <header>
      <h1>
        <svg viewBox="0 0 64 64" aria-hidden="true">
          <rect width="64" height="64" rx="14" />
          <path d="M10 47c26 0 18-30 44-30" />
        </svg>
        Logit Lab
      </h1>
      <nav aria-label={t("views")}>
        {VIEWS.map((name) => (
          <a
            key={name}
            href={address({ view: name })}
            aria-current={name === view.value ? "page" : undefined}
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey) return;
              event.preventDefault();
              openLink(linkTo(name));
            }}
          >
            {t(`view.${name}`)}
          </a>
        ))}
      </nav>
      <button type="button" class="quiet" lang={other} onClick={() => setLink({ lang: other })}>
        {t("otherLanguage")}
      </button>
      <Loading />
    </header>
  );
}

function Loading() {
  const share = downloaded.value;
  if (share === null && python.state.value !== "loading") return null;
  const words =
    share === null ? t("starting") : t("downloading", { share: Math.round(share * 100) });
  return (
    <label class="loading">
      <progress value={share ?? 1} />
      <span>{words}</span>
    </label>
  );
}

function Failure() {
  const failure = python.failure.value;
  if (!failure || python.state.value !== "error") return null;
  return (
    <div class="alert failure" role="alert">
      {say(failure)}
      <button type="button" class="primary" onClick={() => python.start()}>
        {t("retry")}
      </button>
    </div>
  );
}

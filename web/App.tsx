import { computed, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { address, link, linkTo, openLink, setLink, VIEWS, view } from "./link";
import { language, say } from "./messages";
import { t as frame } from "./messages/offline";
import { t } from "./messages/shell";
import { Footer } from "./offline/Footer";
import { keepForOffline } from "./offline/status";
import { downloaded } from "./runtime/files";
import { activity } from "./runtime/jobs";
import { python } from "./runtime/python";
import { checked } from "./settings";
import { Notices } from "./ui/notices";
import { excerpt, NoSuchPanel } from "./ui/Panel";
import { loaded, ViewOf } from "./views";

const downloading = computed(() => downloaded.value !== null);

export function App() {
  useSignalEffect(() => {
    document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
    document.title = `${t(`view.${view.value}`)} · Logit Lab`;
  });
  const starting = !checked.value || !loaded.value[view.value];
  const state =
    python.state.value === "error" ? "error" : starting ? "loading" : (activity.value ?? "ready");
  // Only once the lab has been at rest for a moment, so as never to compete with it.
  const resting = state === "ready" && !downloading.value;
  useEffect(() => {
    const timer = resting ? setTimeout(keepForOffline, 3000) : undefined;
    return () => clearTimeout(timer);
  }, [resting]);

  return (
    <div class="app" data-testid="app" data-state={state}>
      {excerpt.value ? <ExcerptHeader /> : <Header />}
      <main>
        <Failure />
        <NoSuchPanel />
        <ViewOf name={view.value} />
      </main>
      <Notices />
      {!excerpt.value && <Footer />}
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

function ExcerptHeader() {
  const { panels: _, ...whole } = link.value;
  return (
    <header class="excerpt">
      <h1 class="unseen">Logit Lab</h1>
      <a href={address(whole)} target="_blank" rel="noreferrer">
        {frame("fullLab")}
      </a>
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

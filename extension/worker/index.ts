// The browser wakes the worker only for listeners that it adds at once, so all are here.
import "./without-eval";
import { answers } from "./answers";
import { addLinkMenu, openLinkCheck } from "./link-menu";
import { managedPolicy, POLICY_COPY, refreshManagedPolicy } from "./managed-policy";
import { follow, followOpenTabs } from "./navigation";
import { forgetTab } from "./tab-memory";

const { contextMenus, runtime, storage, tabs, webNavigation } = chrome;

webNavigation.onBeforeNavigate.addListener((event) => follow("started", event));
// A server's redirect shows only in how a navigation ends.
webNavigation.onCommitted.addListener((event) => follow("arrived", event));
webNavigation.onErrorOccurred.addListener((event) => follow("ended", event));
webNavigation.onHistoryStateUpdated.addListener((event) => follow("moved", event));
webNavigation.onReferenceFragmentUpdated.addListener((event) => follow("moved", event));
tabs.onRemoved.addListener(forgetTab);

storage.onChanged.addListener((changes, area) => {
  if (area === "managed") void refreshManagedPolicy();
  if (POLICY_COPY in changes) void followOpenTabs();
});

contextMenus.onClicked.addListener(openLinkCheck);

function setUp(): void {
  addLinkMenu();
  void managedPolicy();
  void followOpenTabs();
}
runtime.onInstalled.addListener(setUp);
runtime.onStartup.addListener(setUp);
// Chromium starts a second worker with the first private window, and tells it of neither.
if (chrome.extension.inIncognitoContext) setUp();

runtime.onMessage.addListener(([name, ...values]: [keyof typeof answers, ...unknown[]], _, reply) => {
  const answer = async (): Promise<unknown> => Reflect.apply(answers[name], undefined, values);
  answer().then(
    (value) => reply({ value }),
    (error) => reply({ fault: String(error) }),
  );
  // The reply comes later.
  return true;
});

// One script serves the three pages, which share nearly all of it.
import "./style.css";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { optionsPage } from "./options";
import { popupPage } from "./popup";
import { warningPage } from "./warning";

const PAGES: Record<string, () => Promise<ReactNode>> = {
  "/options.html": optionsPage,
  "/popup.html": popupPage,
  "/warning.html": warningPage,
};

void PAGES[location.pathname]().then((page) => createRoot(document.getElementById("page")!).render(page));

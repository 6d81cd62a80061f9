import { useLayoutEffect } from "preact/hooks";
import { useLinkOpened } from "../settings";
import { Controls } from "./Controls";
import { Errors } from "./Errors";
import { Experiments } from "./Experiments";
import { Formula } from "./Formula";
import { comparing, followLink, stop } from "./model";
import { Picture } from "./Picture";
import "./plane.css";
import { FileNotes, Sets } from "./Sets";

export default function PlaneView() {
  useLinkOpened(followLink);
  useLayoutEffect(() => stop, []);
  return (
    <div class={comparing.value ? "panels plane comparing" : "panels plane"}>
      <Sets />
      <Picture />
      <Controls />
      <FileNotes />
      <Experiments />
      <Formula />
      <Errors />
    </div>
  );
}

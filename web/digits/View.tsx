import { useLinkOpened } from "../settings";
import { Answer } from "./Answer";
import "./digits.css";
import { Corrections } from "./Corrections";
import { ByDigit, Mistakes } from "./Mistakes";
import { followLink } from "./model";
import { Pad } from "./Pad";
import { Samples } from "./Samples";
import { Trainer } from "./Trainer";
import { Weights } from "./Weights";

export default function DigitsView() {
  useLinkOpened(followLink);
  return (
    <div class="panels">
      <Pad pictures />
      <Answer teachable />
      <Trainer />
      <Weights />
      <Corrections />
      <Samples />
      <ByDigit />
      <Mistakes />
    </div>
  );
}

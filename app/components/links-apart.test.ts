import { expect, it } from "vitest";
import { setApart } from "./links-apart";

it.each([
  ["https://a.example/", "usps-redeliver.top/pay", "", "\nusps-redeliver.top/pay"],
  ["https://a.example/?t=YQ==", "https://b.example", "", "\nhttps://b.example"],
  ["https://a.example/?q=", "b.top/pay", "", "\nb.top/pay"],
  ["https://a.example", "Pay at b.top/pay", "", "\nPay at b.top/pay"],
  ["", "https://a.example/", "b.top/pay", "https://a.example/\n"],
  ["https://a.example/?next=", "https://b.example", "&a=1", "https://b.example"],
  ["https://", "b.top", "/pay", "b.top"],
  ["curl '", "https://b.example", "'", "https://b.example"],
  ["https://a.example", "/get?id=1", "", "/get?id=1"],
])("after %j, %j before %j is inserted as %j", (before, text, after, inserted) => {
  expect(setApart(before, text, after)).toBe(inserted);
});

import { type AsnType, Constructed, fromBER, ObjectIdentifier, OctetString } from "asn1js";
import { InputError } from "../../core/input/target";
import { MAX_DOCUMENT_BYTES } from "../limits";

const SIGNED_DATA = "1.2.840.113549.1.7.2";
const ENVELOPED_DATA = ["1.2.840.113549.1.7.3", "1.2.840.113549.1.7.6", "1.2.840.113549.1.9.16.1.23"];
/** A signer that streams cuts its content into pieces of 1,000 bytes or more. */
const LIMITS = { maxContentLength: MAX_DOCUMENT_BYTES, maxNodes: MAX_DOCUMENT_BYTES / 500 };

/**
 * What opaque signed S/MIME wraps (RFC 5652), or nothing for a signature that stands beside its content. The signature
 * is not checked. Throws where the content is encrypted or damaged.
 */
export function signedContent(bytes: Uint8Array): Buffer | undefined {
  const { offset, result } = fromBER(bytes, { ...LIMITS, parseEmbedded: false, copyInput: false });
  const [type, wrapper] = childrenOf(result);
  if (offset < 0 || !(type instanceof ObjectIdentifier)) throw new Error("its S/MIME is damaged or cut short");
  if (ENVELOPED_DATA.includes(type.getValue())) {
    throw new InputError("encrypted-file", "This is encrypted with S/MIME, so it was not read.");
  }
  if (type.getValue() !== SIGNED_DATA) {
    throw new InputError("unsupported-file", "This is S/MIME that is neither signed nor encrypted, and is not read.");
  }
  const [, , encapsulated] = childrenOf(childrenOf(wrapper)[0]);
  const [, content] = childrenOf(encapsulated);
  return content && Buffer.concat(piecesOf(childrenOf(content)[0]));
}

function childrenOf(node?: AsnType): AsnType[] {
  return node instanceof Constructed ? node.valueBlock.value : [];
}

function piecesOf(node?: AsnType): Uint8Array[] {
  if (!(node instanceof OctetString)) throw new Error("its signed content is no message and no file");
  return node.idBlock.isConstructed ? node.valueBlock.value.flatMap(piecesOf) : [node.valueBlock.valueHexView];
}

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

/** Top-level domains that also end the name of a source file. */
const OF_FILES = "ac am cc cr gd gs in inc la lds ml mm pid pl pm pp re sc sv tab";
/** Those that also name a field, a method or a log's level. */
const OF_FIELDS = `app as at build call ch click date dev do email error fit group help host id info int io is it
  lan link list local me menu network next no now open page pin play post property read report run search select
  show store stream style test to total watch zone`;
/** What programmers call their files and variables. Such short words are long taken, and lures use cheap new names. */
const NAMES = `app args auth base cfg client conf config configure conn console context ctx daemon dev document el elem
  element entry err event file foo header index init item kconfig kern lib list log logger logging main makefile
  manifest model module msg node obj options opts os params pdev priv props ptr rc record req request requirements res
  response result row self session setup skb state syslog task test tests this user util utils window`;

const CODE_ENDING = new RegExp(String.raw`\.${anyOf(`${OF_FILES} ${OF_FIELDS}`)}$`);
const FILE_ENDING = new RegExp(String.raw`\.${anyOf(OF_FILES)}$`);
/** `configure.in`, `req.user.id`, and a template such as `zlib.pc.in`. In `user.parcel.top`, the site is `parcel`. */
const COMMON_NAME = new RegExp(String.raw`^(?:${anyOf(NAMES)}\.)+\w+$|\.(?:h|c|pc|sh|py|txt|cmake|spec)\.in$`, "i");
/** No registry sells a name with an underscore. */
const UNDERSCORE = /[^._]_+[^._][^.]*\.(?!(?:com|net|org)$)[^.]+$/i;

/** In these, `§` stands for the name: `$(TOP)/§`, `../§`, and a compiler's `§:12:` and `§:(.text`. */
const AS_A_FILE = /(?:\$[({]\w+[)}]|\.)\/\.?§|§:(?:\d+:|\()/;
/** `conn->§`, `(&§`, `x = §;`, `§(x, 1)` and `§ = x`. A sentence has `§(click here)`. */
const AS_A_FIELD =
  /[\w)\]]->§(?:[,;)]| [-+*/=<>&|])|[(,] ?&§|(?:\w [-+|&!=]?=|\breturn) §[;)]|§(?:\((?![\p{L} ]+\))| ?[-+|&!=]?=[ ='"\d])/u;

/** Whether a bare name is a file's or a variable's by its spelling alone. `pay-toll.cc` and `paytoll.cc` are sites. */
export function isNameInCode(name: string): boolean {
  return UNDERSCORE.test(name) || (CODE_ENDING.test(name) && COMMON_NAME.test(name));
}

/** Whether what stands around a bare name shows it to be code. No variable has a hyphen, but a file may. */
export function isUsedAsCode(name: string, before: string, after: string): boolean {
  const around = `${before.replaceAll("§", " ")}§${after.replaceAll("§", " ")}`;
  if (FILE_ENDING.test(name) && AS_A_FILE.test(around)) return true;
  return CODE_ENDING.test(name) && !name.includes("-") && AS_A_FIELD.test(around);
}

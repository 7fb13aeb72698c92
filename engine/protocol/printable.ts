const UNPRINTABLE = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g

const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** A mod's text with its control characters spelt out, so that it cannot drive the terminal that it is printed on. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, spell)

/** JSON that parses to the same value, less what `stringify` leaves raw and a terminal or a CI log would act on. */
export const printableJson = (value: unknown, indent?: number): string =>
  printable(JSON.stringify(value, null, indent)).replace(/#(?=#\[)/g, spell)

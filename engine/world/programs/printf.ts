import { noAnswer, type Program } from './program.ts'

const ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
}

/** A byte that is not ASCII by itself cannot be told in text. */
const ascii = (code: number): string => (code < 128 ? String.fromCharCode(code) : noAnswer())

/** `octal` is how a number is written: `echo -e` wants a zero first. */
export const unescape = (text: string, octal = '[0-7]{1,3}'): string =>
  text.replace(
    new RegExp(String.raw`\\(?:(${octal})|x([\da-fA-F]{1,2})|([^]))`, 'g'),
    (whole, eight?: string, hex?: string, letter = '') => {
      if (eight ?? hex) return ascii(eight ? Number.parseInt(eight, 8) : Number.parseInt(hex ?? '', 16))
      return /[cuU"]/.test(letter) ? noAnswer() : (ESCAPES[letter] ?? whole)
    },
  )

function convert(flags: string, width: string, precision: string | undefined, kind: string, value: string): string {
  const isNumber = kind !== 's'
  if (isNumber ? !/^(-?(0|[1-9]\d*))?$/.test(value) || precision : (width || precision) && /[^ -~]/.test(value))
    noAnswer()
  const text = isNumber ? value || '0' : value.slice(0, precision === undefined ? undefined : Number(precision))
  if (flags === '-') return text.padEnd(Number(width))
  return text.padStart(Number(width), flags === '0' ? (isNumber && !text.startsWith('-') ? '0' : noAnswer()) : ' ')
}

/** The format is used again for as long as values are left. */
export const printf: Program = args => {
  const [format = noAnswer(), ...values] =
    args[0] === '--' ? args.slice(1) : args[0]?.startsWith('-') ? noAnswer() : args
  let printed = ''
  for (let left = Infinity; values.length < left && left > 0;) {
    left = values.length
    printed += format.replace(
      /%%|%([-0]?)(\d{0,4})(?:\.(\d+))?([sdi])|%|[^%]+/g,
      (whole, flags, width, precision, kind?: string) => {
        if (kind) return convert(flags, width, precision, kind, values.shift() ?? '')
        return whole === '%%' ? '%' : whole === '%' ? noAnswer() : unescape(whole)
      },
    )
    if (values.length === 0) break
  }
  return printed
}

export const echo: Program = args => {
  const first = args.findIndex(arg => !/^-[ne]+$/.test(arg))
  const flags = args.slice(0, first < 0 ? undefined : first).join('')
  const text = first < 0 ? '' : args.slice(first).join(' ')
  return (flags.includes('e') ? unescape(text, '0[0-7]{0,3}') : text) + (flags.includes('n') ? '' : '\n')
}

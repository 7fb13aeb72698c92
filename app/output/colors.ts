import { styleText } from 'node:util'

type Style = Parameters<typeof styleText>[0]

const { NO_COLOR, FORCE_COLOR, TERM } = process.env
const isColoured = (stream: NodeJS.WriteStream): boolean =>
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY && TERM !== 'dumb')

/** Styles text for a stream that shows colour. Pass a mod's text through `printable` first. */
export const paint = (style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string =>
  isColoured(stream) ? styleText(style, text, { validateStream: false }) : text

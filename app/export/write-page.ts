import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { isFile } from '../../engine/loader/read-text.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { isEmoji } from '../../renderers/terminal/vector/emoji.ts'
import { PACKAGE_FOLDER } from '../headless/package-folder.ts'
import { type Packed, unpack } from '../wire/packed.ts'
import { type Recording, RECORDING_FORMAT, RECORDING_ID } from '../wire/recording.ts'
import { cutColorFont, cutFont } from './cut-font.ts'
import { neededCharacters } from './needed-characters.ts'
import { grammarsScript } from './needed-grammars.ts'

const WEB = join(PACKAGE_FOLDER, 'dist', 'web')
const FONT_LICENCES = join(PACKAGE_FOLDER, 'assets', 'fonts', 'licenses')
/** How the build names a file that the script or the styles use. */
const ASSET = /modstage-asset:([\w./-]+)/g
const NO_FILE = 'data:,'

const readBuilt = (name: string): string => readFileSync(join(WEB, name), 'utf8')

/** The text faces have no pictures from U+1F000 up, even those that are not drawn in colour by default. */
const needsEmojiFont = (character: string): boolean => isEmoji(character) || /[\u{1f000}-\u{1faff}]/u.test(character)

async function dataUrlOf(asset: string, characters: string[]): Promise<string> {
  const bytes = readFileSync(join(WEB, asset))
  const url = (type: string, file: Buffer): string => `data:${type};base64,${file.toString('base64')}`
  if (extname(asset) === '.svg') return url('image/svg+xml', bytes)
  const all = [...readBuilt('recording.characters.txt'), ...characters]
  if (!asset.includes('twemoji')) return url('font/woff', await cutFont(bytes, all))
  if (characters.some(needsEmojiFont)) return url('font/woff2', await cutColorFont(bytes, all))
  return url('font/woff', await cutFont(bytes, []))
}

const inertJson = (data: unknown): string => JSON.stringify(data).replaceAll('<', '\\u003c')

/** HTML would end the script at these tags, and rewrite NUL and CR. Each is in a string, a pattern or a comment. */
const inertScript = (code: string): string =>
  code
    .replace(/<(?=!--|\/?script)/gi, '\\x3c')
    .replaceAll('\0', '\\x00')
    .replace(/\r\n?/g, '\n')

function licences(): string {
  const ofFonts = readdirSync(FONT_LICENCES).map(file => readFileSync(join(FONT_LICENCES, file), 'utf8'))
  const own = readFileSync(join(PACKAGE_FOLDER, 'LICENSE'), 'utf8')
  return [own, readBuilt('recording.licences.md'), ...ofFonts].join('\n\n').replaceAll('<', '&lt;')
}

/** The previewer's page with a recording in it, as one file whose policy lets it reach nothing else. */
export async function writePage(packed: Packed): Promise<string> {
  if (!isFile(join(WEB, 'recording.js')))
    throw new Problem('The web app is not built', { fix: `Run \`npm run build\` in ${PACKAGE_FOLDER}.`, exitCode: 2 })
  const recording = unpack(packed) as Recording
  const characters = neededCharacters(recording, packed)
  // Only an Svg with text in it asks the script for fonts. The styles have their own.
  const hasSvgText = packed.some(entry => typeof entry === 'string' && /<(\w+:)?text\b/.test(entry))
  const urls = new Map<string, string>()
  async function withAssets(text: string, hasFonts: boolean): Promise<string> {
    const isUsed = (asset: string): boolean => hasFonts || !asset.includes('.woff')
    for (const [, asset = ''] of text.matchAll(ASSET))
      if (isUsed(asset) && !urls.has(asset)) urls.set(asset, await dataUrlOf(asset, characters))
    return text.replace(ASSET, (_, asset: string) => (isUsed(asset) && urls.get(asset)) || NO_FILE)
  }
  const styles = await withAssets(readBuilt('recording.css'), true)
  const script = inertScript(grammarsScript(recording) + (await withAssets(readBuilt('recording.js'), hasSvgText)))
  const hash = createHash('sha256').update(script).digest('base64')
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; font-src data:; connect-src data:; base-uri 'none'; form-action 'none'`
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="generator" content="modstage export, format ${RECORDING_FORMAT}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>modstage</title>
<style>${styles}</style>
</head>
<body>
<div id="page"><noscript>This recording of a mod needs JavaScript. Download the file, and open it in a browser.</noscript></div>
<script type="application/json" id="${RECORDING_ID}">${inertJson(packed)}</script>
<script>${script}</script>
<template id="licences">${licences()}</template>
</body>
</html>
`
}

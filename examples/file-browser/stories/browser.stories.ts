import type { Story } from 'modstage'

const cart = `import { priceOf } from './prices'

export type Line = {
  sku: string
  count: number
}

// Prices are in cents.
export function total(lines: Line[]) {
  let sum = 0
  for (const { sku, count } of lines) {
    sum += priceOf(sku) * count
  }
  return sum
}

export function add(lines: Line[], sku: string) {
  const line = lines.find(l => l.sku === sku)
  if (line) line.count += 1
  else lines.push({ sku, count: 1 })
}

export function remove(lines: Line[], sku: string) {
  return lines.filter(l => l.sku !== sku)
}

export function isEmpty(lines: Line[]) {
  return lines.length === 0
}
`
const others =
  'checkout coupons currency email index invoice login orders payment prices refunds returns reviews routes search server shipping stock tax users wishlist'
const files = {
  'cart.ts': cart,
  'docs/setup.md': '# Setup\n\nRun `npm install`.\n',
  ...Object.fromEntries(others.split(' ').map(name => [`${name}.ts`, `export const name = '${name}'\n`])),
}
const shop = { rows: 24, world: { files } }

export default [
  { ...shop, name: 'a click opens a file', steps: [{ command: 'browse' }, { click: { key: 'cart.ts' } }] },
  {
    ...shop,
    name: 'the wheel moves the column under it',
    steps: [
      { command: 'browse' },
      { press: 'cart.ts' },
      { wheel: 3, at: [30, 6] },
      { snapshot: 'file scrolled' },
      { wheel: 2, at: [4, 6] },
      { snapshot: 'list scrolled' },
    ],
  },
  {
    ...shop,
    name: 'a folder in the light theme',
    themes: ['light'],
    steps: [{ command: 'browse' }, { press: 'docs' }, { press: 'docs/setup.md' }],
  },
] satisfies Story[]

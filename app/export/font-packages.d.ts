declare module 'subset-font' {
  type Options = { targetFormat: 'woff'; noHinting: boolean; keepFeatures: string[]; dropTables: string[] }
  export default function subsetFont(font: Buffer, text: string, options: Options): Promise<Buffer>
}

declare module 'fontverter' {
  const fontverter: { convert(font: Buffer, format: 'sfnt' | 'woff2'): Promise<Buffer> }
  export default fontverter
}

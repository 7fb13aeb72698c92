import './fonts.css'

let loading: Promise<void> | undefined

/** Resolves once every bundled font is ready, so that nothing measured or captured afterwards can shift. */
export function loadFonts(): Promise<void> {
  loading ??= Promise.all(
    [...document.fonts].filter(face => face.family.includes('modstage')).map(face => face.load()),
  ).then(() => undefined)
  return loading
}

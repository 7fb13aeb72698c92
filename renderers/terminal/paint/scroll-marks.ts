/** The row that counts what is out of sight above and below a window. */
export const counterText = (above: number, below: number): string =>
  [above > 0 && `↑ ${above} more`, below > 0 && `↓ ${below} more`].filter(Boolean).join(' · ')

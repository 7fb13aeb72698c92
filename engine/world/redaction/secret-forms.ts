/** A word's start, also after a spelt-out newline or a terminal's colour code. */
const START = String.raw`(?<=^|[^\w-]|\\[nrt]|\[[\d;]{0,20}m)`
/** Rare enough to be told inside another word. */
const LONG_PREFIXES =
  'sk-(?:ant|proj|or)-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|sa)[-_]|xox[abeprs]-|xapp-|AIza|' +
  'GOCSPX-|shp(?:at|ss|ca)_|do[opr]_v1_|dckr_pat_|lin_api_|sntry[su]_|ATATT|PMAK-|tskey-|AGE-SECRET-KEY-|sq0(?:atp|csp)-'
const SHORT_PREFIXES = 'npm_|hf_|gsk_|xai-|pplx-|r8_|ntn_|sbp_|figd_|hvs\\.|dapi'
const PASSWORD_ELSEWHERE =
  'passwort|kennwort|contraseña|senha|mot de passe|wachtwoord|hasło|şifre|пароль|密[码碼]|パスワード|비밀번호'
const ARGUMENT = String.raw`(?<secret>[^\s"'$<\\-][^\s"'<\\]{2,})`
/** The rest of a command line, up to one of its options. */
const LATER = String.raw`\b[^\n|;&]{0,200}? `

/**
 * Secrets that can be told by their form, or by the command that they are given to. Each pattern's `secret` group, or
 * else its whole match, is the secret. Every repeat before a part that can fail is bounded, which keeps a scan linear.
 */
export const SECRET_FORMS: RegExp[] = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:(?:[^-]|-(?!----)){0,20000}-----END [A-Z ]{10,40}-----|[\w\s+/=\\→]*)/dg,
  new RegExp(String.raw`(?:${LONG_PREFIXES})[\w-]{16,}`, 'dg'),
  new RegExp(String.raw`(?=sk-|pypi-|A[KS]IA)${START}(?:(?:sk-|pypi-AgE)[\w-]{16,}|A[KS]IA[A-Z\d]{16,})`, 'dg'),
  new RegExp(String.raw`(?=${SHORT_PREFIXES})${START}(?:${SHORT_PREFIXES})[A-Za-z\d]{20}[\w-]*`, 'dg'),
  /\b(?:ya29\.[\w.-]{20,}|SG\.[\w-]{16,64}\.[\w-]{16,}|\d{8,10}:AA[\w-]{30,})/dg,
  /\/bot(?<secret>\d{8,10}:[\w-]{30,})/dg,
  /(?<![A-Za-z\d](?<!\\[nrt]|\dm))eyJ[\w-]{8,4096}\.[\w-]{8,8192}\.[\w-]{8,}/dg,
  /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/(?<secret>[\w/-]{16,})/dg,
  /(?:\bBearer +|\bAuthorization\W{1,8}(?:Basic|Token|ApiKey|Bot) +)(?![a-z_.]{1,20}(?![\w~+/=.-]))(?<secret>[\w.~+/=-]{8,})/dgi,
  /\bCookie: +(?=[\w.-]{1,64}=)(?<secret>[^\n"'<\\]{8,})/dgi,
  /[?&](?:sig|signature|X-Amz-Signature|X-Goog-Signature)=(?<secret>[\w%+/=-]{16,})/dgi,
  // A password may hold `/` or `@`, so it runs to the last `@` before a host. What starts as a port is no password.
  /:\/\/[^\s:/?#"'<[]{0,64}:(?!\d{1,5}[/?#]|\$[{A-Z(]|[{<*])(?<secret>[^\s"<\\]{1,256}?)@(?=[\w.[\]:%,${}-]{1,256}(?![\w.[\]:%,${}@-]))/dg,
  // In a database's address, which has no other `@`, it is one even so.
  /\b(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/[\w.-]{0,64}:(?<secret>\d{1,5}[/?#][^\s"<\\@=]{0,256})@/dg,
  // The addresses that Go's MySQL driver and Oracle's take
  /(?<=\w):(?![$%{])(?<secret>[^\s:"'<\\]{3,256})@(?:tcp|unix)\(/dg,
  /\b(?:jdbc:oracle:\w{1,8}:|sqlplus )\w{1,64}\/(?![$%{])(?<secret>[^\s"'<\\@]{3,256})@/dg,
  /https?:\/\/(?<secret>[\w-]{20,256})@/dg,
  new RegExp(String.raw`\b(?:mysql(?:dump|admin)?|mariadb)${LATER}-p["']?${ARGUMENT}`, 'dg'),
  new RegExp(
    String.raw`\b(?:(?:sshpass|(?:docker|podman|az) login|mongosh)${LATER}-p|redis-cli${LATER}-a|ldap[a-z]{3,6}${LATER}-w|sqlcmd${LATER}-P) +["']?${ARGUMENT}`,
    'dg',
  ),
  new RegExp(String.raw`\bcurl${LATER}(?:-u|--user)[ =]?["']?[^\s:]{0,64}:${ARGUMENT}`, 'dg'),
  new RegExp(
    String.raw`\b(?:(?:un)?zip${LATER}-P|gh secret set${LATER}(?:-b|--body)|htpasswd -\w*b\w* \S{1,256} \S{1,64}) +["']?${ARGUMENT}`,
    'dg',
  ),
  new RegExp(
    String.raw`\b(?:echo|printf) (?:-n )?["']?(?<secret>[^\s"'$<\\%-][^\s"'<\\]{2,256})["']? ?\| ?(?:sudo -S|[^\n|;&]{0,200}--(?:password-stdin|with-token))`,
    'dg',
  ),
  /\becho ["']?[\w.-]{1,64}:(?<secret>[^\s"'$<\\][^\s"'<\\]{2,256})["']? ?\| ?(?:sudo )?chpasswd/dg,
  // An option with its value on the next line
  /--[a-z-]{0,20}(?:password|token|secret|api-key)(?: \\)?\r?\n[ \t]{0,40}(?=\S{0,40}\d)(?<secret>[^\s"'$<\\-][^\s"'<\\]{5,})/dg,
  // A line of `.pgpass`
  /^[\w.*-]{1,253}:(?:\d{4,5}|\*):[A-Za-z*][\w*-]{0,63}:[A-Za-z*][\w.@*-]{0,63}:(?<secret>\S{4,})$/dgm,
  // A user's name and then a password
  /(?:\blogin|\bauth ?= ?|Basic_?Auth|Credentials?)\(["'][\w.@-]{1,64}["'], ?["'](?<secret>[^\s"'\\]{4,256})["']/dgi,
  new RegExp(
    String.raw`(?:${PASSWORD_ELSEWHERE}) ?[:：=] ?["']?(?=[!-~]{0,40}[\d!@#%^&*])(?<secret>[!#-&(-;=-[\]-~]{6,})`,
    'dgi',
  ),
  /\b(?:IDENTIFIED (?:WITH \w{1,40} )?BY +["']?|identified (?:with \w{1,40} )?by +')(?<secret>[^\s"';]{3,})/dg,
  /\bmachine +\S{1,256}\s{1,20}login +\S{1,256}\s{1,20}password +(?<secret>[^\s"\\]+)/dg,
]

# Makes nushell mark its prompts and commands. It is read after the user's files. The marks are described in Mark.ts.
def --env __ptyard_install [nonce: string] {
  let mark = {|payload| print --no-newline $"\e]133;($payload);ptyard=($nonce)\a" }
  # The start is marked after the user's hooks print, and the end before.
  $env.config.hooks.pre_execution = $env.config.hooks.pre_execution? | default [] | append {||
    # A line that holds only comments runs nothing.
    if (commandline) =~ '(?m)^\s*[^#\s]' { do $mark C }
  }
  $env.config.hooks.pre_prompt = $env.config.hooks.pre_prompt? | default [] | prepend {||
    # nushell gives a signal as its negative number.
    let code = $env.LAST_EXIT_CODE | into int
    let ready = if $env.config.bracketed_paste { ';ready=paste' } else { '' }
    do $mark $"D;(if $code < 0 { 128 - $code } else { $code });in=nu;blocks($ready)"
  }
}

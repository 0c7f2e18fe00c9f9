# Makes fish mark its prompts and commands. It is read after the user's files. The marks are described in Mark.ts.
set --global --unexport __ptyard_nonce $argv[1]
set --global --unexport __ptyard_phase prompting

# /dev/tty is only for output that is redirected, since a chroot or gVisor may have none.
function __ptyard_mark
    if builtin test -t 1
        builtin printf '\e]133;%s;ptyard=%s\a' $argv[1] $__ptyard_nonce
    else
        builtin printf '\e]133;%s;ptyard=%s\a' $argv[1] $__ptyard_nonce >/dev/tty
    end
end

# Each handler first hides $fish_trace, so that a trace shows little of it.
function __ptyard_started --on-event fish_preexec
    set --local fish_trace
    set --global --unexport __ptyard_generation $status_generation
    set __ptyard_phase running
    # A line that holds only comments runs nothing.
    string match --quiet --regex '(?m)^\s*[^#\s]' -- $argv[1]; and __ptyard_mark C
end

function __ptyard_ended --on-event fish_postexec
    set --local fish_trace
    set --local code $status
    # `set name value` and `job &` succeed, but leave $status as an earlier command set it.
    test "$status_generation" = "$__ptyard_generation"; and set code 0
    __ptyard_mark "D;$code;in=fish;blocks;ready=paste"
    set __ptyard_phase ended
end

# The first prompt, and one after an empty line or Ctrl-C, follow no command.
function __ptyard_prompts --on-event fish_prompt --on-event fish_cancel
    set --local fish_trace
    test $__ptyard_phase = running; and return
    test $__ptyard_phase = ended; or __ptyard_mark 'D;;in=fish;blocks;ready=paste'
    set __ptyard_phase prompting
end

# After a syntax error, the line stays in the editor.
function __ptyard_refused --on-event fish_posterror
    set --local fish_trace
    test $__ptyard_phase = running; or __ptyard_mark 'B;more;error'
end

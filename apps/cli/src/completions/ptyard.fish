# ptyard's completions for fish. The command itself says what may follow, so they never go out of date.
function __ptyard_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l candidates ($words[1] completions fish $words[2..] "$word" 2>/dev/null)
    if set -q candidates[1]
        printf '%s\n' $candidates
    else
        __fish_complete_path "$word"
    end
end
complete -c ptyard -f -a '(__ptyard_complete)'

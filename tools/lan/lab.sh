#!/usr/bin/env bash
# Run a scenario on a private virtual LAN (Linux; needs iproute2 and util-linux).
#
#     tools/lan/lab.sh HOSTS COMMAND [ARGUMENT...]
#
# Host N has the address 10.77.0.N/24 on eth0, a multicast route and no default
# route. The hosts and their bridge exist only inside new namespaces that have
# no link to the real network. Whatever the scenario leaves running ends with it.
# The scenario, in any language, finds LAN_HOSTS set and these programs on PATH:
#
#     on N COMMAND...       run on host N (after `on N ... &`, $! is the command)
#     link_down N           pull host N's cable
#     link_up N             plug it back in
#
# The exit status is the scenario's. It is 77 where namespaces cannot be made.
set -euo pipefail

on() { exec ip netns exec "host$1" "${@:2}"; }

link_down() { ip link set dev "port$1" down; }

link_up() { ip link set dev "port$1" up; }

# Runs only inside the new namespaces.
lab() {
    local n name
    mount -t tmpfs lan /run
    mount -t sysfs lan /sys
    mkdir -p /run/lan/bin
    for name in on link_down link_up; do
        printf '#!/usr/bin/env bash\nset -eu\n%s\n%s "$@"\n' \
            "$(declare -f "$name")" "$name" >"/run/lan/bin/$name"
        chmod +x "/run/lan/bin/$name"
        unset -f "$name"
    done

    ip link set dev lo up
    ip link add name lan up type bridge mcast_snooping 0
    for ((n = 1; n <= LAN_HOSTS; n++)); do
        ip netns add "host$n"
        ip link add name "port$n" type veth peer name eth0 netns "host$n"
        ip link set dev "port$n" master lan up
        ip -n "host$n" address add "10.77.0.$n/24" broadcast + dev eth0
        ip -n "host$n" link set dev lo up
        ip -n "host$n" link set dev eth0 up
        ip -n "host$n" route add 224.0.0.0/4 dev eth0
    done

    PATH=/run/lan/bin:$PATH "$@"
}

fail() {
    echo "lab.sh: $1" >&2
    exit "${2:-77}"
}

if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]?$ ]] || (($1 > 30)); then
    fail "usage: lab.sh HOSTS COMMAND [ARGUMENT...], with 1 to 30 hosts" 2
fi
unset NUCLEUM_INTERFACE  # inside the lab, every interface is private
export LAN_HOSTS=$1 PATH=$PATH:/usr/sbin:/sbin
shift
hash ip unshare setpriv || fail "install iproute2 and util-linux"

isolate=(unshare -n -m --pid --mount-proc --kill-child)
((EUID == 0)) || isolate+=(-r)
"${isolate[@]}" true || fail "namespaces are refused here: test on 127.0.0.1 only"
# The parent-death signal takes the whole lab down if this script is killed.
setpriv --pdeathsig KILL "${isolate[@]}" bash -euc \
    "$(declare -f on link_down link_up lab); lab \"\$@\"" lab "$@"

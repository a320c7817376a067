%% Runs in a member once ejabberd has started: joins the others, makes the accounts, and only then
%% takes clients. Members may start in any order, and any of them may be missing.
try
    {ok, Terms} = file:consult("/etc/wits/platform.terms"),
    Members = [Member || {member, Member} <- Terms],
    Earlier = lists:takewhile(fun(Member) -> Member =/= node() end, Members),
    IsReady = fun(Member) ->
        rpc:call(Member, persistent_term, get, [wits_ready, false], 5000) =:= true
    end,
    %% With none ready, the first that is alive founds the cluster.
    Join = fun Retry() ->
        IsFirst = lists:all(fun(Member) -> net_adm:ping(Member) =:= pang end, Earlier),
        case lists:search(IsReady, Members) of
            {value, Member} -> ok = ejabberd_cluster:join(Member);
            false when IsFirst -> ok;
            false -> timer:sleep(200), Retry()
        end
    end,
    Join(),
    [Domain] = ejabberd_option:hosts(),
    [ok = ejabberd_auth:set_password(Name, Domain, Password) || {account, Name, Password} <- Terms],
    persistent_term:put(wits_ready, true),
    application:set_env(ejabberd, config, "/etc/wits/open.yml"),
    ok = ejabberd_config:reload(),
    io:format("~s takes clients; the cluster is ~p~n", [node(), ejabberd_cluster:get_nodes()]),
    %% Members that could not reach each other have founded two clusters, and the later gives way.
    %% The second question rules out one that has only just died.
    IsApart = fun(Member) ->
        IsReady(Member) andalso not lists:member(Member, ejabberd_cluster:get_nodes()) andalso
            IsReady(Member)
    end,
    spawn(fun Watch() ->
        case lists:search(IsApart, Earlier) of
            {value, Other} ->
                io:format("~s is in another cluster; starting anew to join it~n", [Other]),
                halt(1);
            false ->
                timer:sleep(2000),
                Watch()
        end
    end)
catch
    _:Reason ->
        io:format("~s cannot join the cluster: ~P~n", [node(), Reason, 8]),
        halt(1)
end.

using System;
using System.Collections.Generic;

namespace Wits
{
    sealed class Skill
    {
        public Action<WitsAction> Start, Cancel;
        public Func<WitsAction, double> Estimate;
    }

    /// <summary>Starts actions, and keeps track of those that run.</summary>
    sealed class Skills
    {
        /// <summary>The actions to announce in hello.</summary>
        public readonly HashSet<string> Names = new HashSet<string>();

        readonly Dictionary<string, Skill> shared = new Dictionary<string, Skill>();
        readonly Dictionary<long, WitsAction> running = new Dictionary<long, WitsAction>();
        readonly Dictionary<string, List<WitsAction>> byNpc =
            new Dictionary<string, List<WitsAction>>();
        readonly Outbox outbox;
        readonly Action<string> report;
        // Most actions end as they start, and so never enter the tables.
        WitsAction starting;

        public Skills(Outbox outbox, Action<string> report)
        {
            this.outbox = outbox;
            this.report = report;
        }

        public void Add(string name, Skill skill)
        {
            Names.Add(name);
            shared[name] = skill;
        }

        public void Start(WitsAction action, Skill own)
        {
            Skill skill = own;
            if (skill == null && !shared.TryGetValue(action.Name, out skill))
            {
                action.Fail("unsupported");
                return;
            }
            action.Skill = skill;
            starting = action;
            try
            {
                double seconds = skill.Estimate?.Invoke(action) ?? double.NaN;
                if (action.IsRunning)
                    skill.Start(action);
                if (!action.HasEstimate)
                    action.Estimate(seconds);
            }
            catch (Exception problem)
            {
                action.Fail("error");
                report($"the skill {action.Name} of {action.Npc} threw {problem}");
            }
            starting = null;
            if (action.IsRunning)
                Remember(action);
        }

        public JsonWriter Result(long id)
        {
            JsonWriter list = outbox.Next(Part.Results);
            list.Add("{\"id\":");
            list.WriteDecimal(id, 0);
            return list;
        }

        public void End(WitsAction action, bool ok, Value detail)
        {
            Forget(action);
            JsonWriter list = Result(action.Id);
            list.Add(ok ? ",\"ok\":true" : ",\"ok\":false");
            if (!detail.IsNull)
                list.Write(ok ? "value" : "reason", detail);
            list.Add('}');
        }

        public void Cancel(long id)
        {
            if (running.TryGetValue(id, out WitsAction action))
                Cancel(action, null);
        }

        public void CancelAll()
        {
            Cancel(starting, null);
            foreach (WitsAction action in new List<WitsAction>(running.Values))
                Cancel(action, null);
        }

        /// <summary>With a reason, the NPC's mind is told that its actions have failed.</summary>
        public void CancelNpc(string npc, string reason = null)
        {
            if (starting?.Npc == npc)
                Cancel(starting, reason);
            if (byNpc.TryGetValue(npc, out List<WitsAction> actions))
                foreach (WitsAction action in actions.ToArray())
                    Cancel(action, reason);
            byNpc.Remove(npc);
        }

        void Cancel(WitsAction action, string reason)
        {
            if (action == null || !action.IsRunning)
                return;
            if (reason != null)
                action.Fail(reason);
            Forget(action);
            try
            {
                action.Skill.Cancel?.Invoke(action);
            }
            catch (Exception problem)
            {
                report($"cancelling {action.Name} of {action.Npc} threw {problem}");
            }
        }

        void Remember(WitsAction action)
        {
            running[action.Id] = action;
            if (!byNpc.TryGetValue(action.Npc, out List<WitsAction> actions))
                byNpc[action.Npc] = actions = new List<WitsAction>();
            actions.Add(action);
        }

        void Forget(WitsAction action)
        {
            action.IsRunning = false;
            if (action != starting && running.Remove(action.Id))
                byNpc[action.Npc].Remove(action);
        }
    }
}

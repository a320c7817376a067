using System;
using UnityEngine;

namespace Wits.Unity
{
    /// <summary>Gives its game object a mind, and tells the mind where it is.</summary>
    [DisallowMultipleComponent]
    public sealed class WitsBody : MonoBehaviour
    {
        [Serializable]
        public struct Trait
        {
            public string name;
            public float value;
        }

        [Tooltip("If empty, the one in the scene.")]
        public WitsRunner runner;

        [Tooltip("A kind of the scenario.")]
        public string kind = "";

        [Tooltip("The NPC to take over or spawn. If empty, the kind and a number.")]
        public string npc = "";

        [Tooltip("The traits that differ from the scenario's.")]
        public Trait[] dna = { };

        [Tooltip("Facts that an NPC is spawned with, such as (den (x 3) (y 4)).")]
        public string[] beliefs = { };

        public bool despawnWhenDestroyed = true;

        Body body;
        Vector3 lastPlace, lastAhead;

        /// <summary>
        /// For skills, percepts and events. The fields are read when it is first used.
        /// </summary>
        public Body Body => body ?? (body = Embody());

        internal void ReportPose()
        {
            Vector3 place = runner.Swapped(transform.position);
            Vector3 ahead = runner.Swapped(runner.flat ? transform.right : transform.forward);
            if (!body.IsAttached || (place == lastPlace && ahead == lastAhead))
                return;
            lastPlace = place;
            lastAhead = ahead;
            float heading = (Mathf.Atan2(ahead.y, ahead.x) * Mathf.Rad2Deg + 360) % 360;
            runner.Client.Pose(npc, place.x, place.y, place.z, heading);
        }

        void Place(Placement where)
        {
            double angle = where.Heading / Mathf.Rad2Deg;
            var ahead = new Vector3((float)Math.Cos(angle), (float)Math.Sin(angle), 0);
            var place = new Vector3((float)where.X, (float)where.Y, (float)where.Z);
            transform.position = runner.Swapped(place);
            if (runner.flat)
                transform.right = ahead;
            else
                transform.forward = runner.Swapped(ahead);
        }

        void Start() => body = Body;

        void OnDestroy()
        {
            if (body == null)
                return;
            runner.Bodies.Remove(this);
            body.Release(despawnWhenDestroyed);
        }

        Body Embody()
        {
            if (runner == null)
                runner = FindAnyObjectByType<WitsRunner>();
            if (runner == null)
                throw new InvalidOperationException("a WitsBody needs a WitsRunner in the scene");
            if (npc == "")
                npc = runner.Client.UnusedName(kind);
            Value traits = default(Value);
            foreach (Trait trait in dna)
                traits = traits.With(trait.name, trait.value);
            Body made = runner.Client.Embody(npc, kind, traits, beliefs);
            made.Connected += () =>
            {
                lastPlace = new Vector3(float.NaN, 0, 0);
                ReportPose();
            };
            made.Placed += Place;
            runner.Bodies.Add(this);
            return made;
        }
    }
}

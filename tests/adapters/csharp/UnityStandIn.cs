using System;

// As much of Unity as the components use. It shows that their own logic is right, and no more.
namespace UnityEngine
{
    public class MonoBehaviour
    {
        public static MonoBehaviour InScene;

        public readonly Transform transform = new Transform();

        public static T FindAnyObjectByType<T>() where T : MonoBehaviour => InScene as T;
    }

    public sealed class Transform
    {
        public Vector3 position, forward, right;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static bool operator ==(Vector3 a, Vector3 b) =>
            a.x == b.x && a.y == b.y && a.z == b.z;

        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

        public override bool Equals(object other) => other is Vector3 && this == (Vector3)other;

        public override int GetHashCode() => x.GetHashCode();
    }

    public static class Mathf
    {
        public const float Rad2Deg = 57.29578f;

        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    }

    public static class Application
    {
        public static string streamingAssetsPath;
    }

    public static class Time
    {
        public static float deltaTime => 0.01f;
    }

    public static class Debug
    {
        public static void Log(object text) => Console.WriteLine(text);

        public static void LogError(object text, MonoBehaviour about) => Console.WriteLine(text);
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }

    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }

    public sealed class DisallowMultipleComponent : Attribute { }
}
